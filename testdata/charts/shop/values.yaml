bucket: photos
debug: no
