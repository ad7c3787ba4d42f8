password: ""
other: ""
