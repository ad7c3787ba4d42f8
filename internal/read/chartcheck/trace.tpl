{{- /*
This file joins the traced copy of a chart, and is rendered last. A template has
no global variable, so the notes are kept in .Release, which all charts share.
trace.go puts $given, chartcheck.isServed, isSettled and asksKubeVersion in front of it.
*/}}

{{- /* Finds the chart's root among .scopes, notes .question under the file that asks, and prints the running trial's answer, or "{}". */}}
{{- define "chartcheck.search" }}
  {{- $answer := "" }}
  {{- range .scopes }}
    {{- $isDict := regexMatch `^map\[string\]interface|\.Values$` (typeOf .) }}
    {{- if $answer }}
    {{- else if and $isDict (kindIs "map" .Release) (kindIs "map" .Template) }}
      {{- $trial := .Release.chartcheckTrial | default dict }}
      {{- $answer = "{}" }}
      {{- if eq (toString $trial.topic) $.question.topic }}
        {{- $answer = get $trial.objects (printf "%v %v" $.question.kind $.question.name) | default $trial.answer | default "{}" }}
      {{- else if not (hasSuffix "NOTES.txt" .Template.Name) }}
        {{- $note := merge (dict "file" .Template.Name) $.question }}
        {{- $_ := set .Release "chartcheckNotes" (set (.Release.chartcheckNotes | default dict) (toJson $note) $note) }}
      {{- end }}
    {{- else if and (lt $.depth 3) (or $isDict (kindIs "slice" .)) }}
      {{- $answer = include "chartcheck.search" (dict "scopes" . "depth" (add1 $.depth) "question" $.question) }}
    {{- end }}
  {{- end }}
  {{- $answer }}
{{- end }}

{{- /* Each of these takes a list that starts with the asking template's $ and its dot. */}}
{{- define "chartcheck.ask" }}
  {{- include "chartcheck.search" (dict "scopes" (slice . 0 2) "depth" 0 "question" (last .)) | required "a question was asked out of the release's sight" }}
{{- end }}

{{- define "chartcheck.lookup" }}
  {{- include "chartcheck.ask" (append . (dict "topic" "lookup" "apiVersion" (index . 2) "kind" (index . 3) "namespace" (index . 4) "name" (index . 5))) }}
{{- end }}

{{- define "chartcheck.note" }}
  {{- $_ := include "chartcheck.ask" (append . (dict "topic" (last .))) }}
{{- end }}

{{- define "chartcheck.has" }}
  {{- if eq (include "chartcheck.isServed" (slice . 2 4)) "true" }}
    {{- true }}
  {{- else if ne (include "chartcheck.isSettled" (last .)) "true" }}
    {{- include "chartcheck.ask" (append . (dict "topic" "apiVersions" "told" (last .))) }}
  {{- end }}
{{- end }}

{{- /* Takes the text that tpl is about to render, notes its questions, and prints it. Only a question for an API that it spells out can be rewritten. */}}
{{- define "chartcheck.tpl" }}
  {{- $scopes := slice . 0 2 }}
  {{- $text := regexReplaceAll `([\w$.]*\.APIVersions)\.Has\s+("[^"]*")` (last .) `list $$ . ${1} ${2} | include "chartcheck.has" | eq "true"` }}
  {{- $actions := regexFindAll `(?s)\{\{.*?\}\}` $text -1 | join "" }}
  {{- if regexMatch `\blookup\s` $actions }}
    {{- $_ := include "chartcheck.lookup" (concat $scopes (list "v1" "Object" "" "that a value looks up")) }}
  {{- end }}
  {{- if and (contains ".KubeVersion" $actions) (include "chartcheck.asksKubeVersion" . | eq "true") }}
    {{- include "chartcheck.note" (append $scopes "kubeVersion") }}
  {{- end }}
  {{- if regexMatch `\.Release\.(Is|Revision)` $actions }}
    {{- include "chartcheck.note" (append $scopes "upgrade") }}
  {{- end }}
  {{- $text }}
{{- end }}

{{- /* Adds the objects in a text to a dict, as lookup would return them. */}}
{{- define "chartcheck.store" }}
  {{- range regexSplit `(?m)^---(\s|$)` (last .) -1 }}
    {{- $object := fromYaml . }}
    {{- range $key, $text := $object.stringData }}
      {{- $_ := set $object "data" (set ($object.data | default dict) $key (toString $text | b64enc)) }}
    {{- end }}
    {{- if $object.kind }}
      {{- $_ := set (first $) (printf "%v %v" $object.kind ($object.metadata).name) (toJson $object) }}
    {{- end }}
  {{- end }}
{{- end }}

{{- /* $asked maps a chart's folder of templates to topics, those to files, and those to what they were told. */}}
{{- $files := uniq (values $given.fileOf) }}
{{- $lookups := list }}
{{- $asked := dict }}
{{- $notes := values (.Release.chartcheckNotes | default dict) }}
{{- range $notes }}
  {{- if eq .topic "lookup" }}
    {{- /* Given an existing Secret, many charts read it in a file that then renders nothing. The trial tells whether it would. */}}
    {{- if not (and (eq .kind "Secret") (eq .namespace $.Release.Namespace) .name (not (has .file $files))) }}
      {{- $lookups = append $lookups . }}
    {{- end }}
    {{- $_ := set . "told" (printf "%v %v" .kind .name) }}
    {{- with get $given.fileOf .told }}{{ $notes = append $notes (dict "topic" "none" "file" .) }}{{ end }}
  {{- end }}
{{- end }}
{{- if $given.hasPlaceholders }}
  {{- range $files }}{{ $notes = append $notes (dict "topic" "placeholders" "file" .) }}{{ end }}
{{- end }}
{{- range $note := $notes }}
  {{- $folder := regexFind `^[^/]+/(charts/[^/]+/)*templates` .file }}
  {{- range uniq (list "none" .topic) }}
    {{- $told := append (dig $folder . $note.file list $asked) ($note.told | default $.Capabilities.KubeVersion.Version) }}
    {{- $_ := mergeOverwrite $asked (dict $folder (dict . (dict $note.file $told))) }}
  {{- end }}
{{- end }}

{{- /*
The first trial changes nothing. The next has every API. The versions are the
oldest that is tested, and one beyond any that a chart knows. In the lookup trial
the chart's own objects exist, as they would at an upgrade.
*/}}
{{- $objects := dict }}
{{- $trials := list (dict "topic" "none") (dict "topic" "apiVersions" "answer" "true") (dict "topic" "kubeVersion" "minor" "30") (dict "topic" "kubeVersion" "minor" "99") (dict "topic" "lookup") (dict "topic" "upgrade") (dict "topic" "placeholders") }}
{{- $reruns := list }}
{{- range $folder, $topics := $asked }}
  {{- $chart := $ }}
  {{- range rest (splitList "/charts/" (trimSuffix "/templates" $folder)) }}
    {{- $chart = index $chart.Subcharts . }}
  {{- end }}
  {{- /* A template may change its values, so each trial has a copy, and is compared with the first trial. */}}
  {{- $before := dict }}
  {{- range $trial := $trials }}
    {{- with $toldByFile := get $topics $trial.topic }}
      {{- $scope := set (omit $chart "Values") "Values" (deepCopy $chart.Values) }}
      {{- $_ := set $.Release "chartcheckTrial" (set $trial "objects" $objects) }}
      {{- $isUpgrade := eq $trial.topic "upgrade" }}
      {{- $_ := set (set (set $.Release "IsUpgrade" $isUpgrade) "IsInstall" (not $isUpgrade)) "Revision" ($isUpgrade | ternary 2 1) }}
      {{- with $trial.minor }}
        {{- $version := dict "Major" "1" "Minor" . "Version" (printf "v1.%s.0" .) "GitVersion" (printf "v1.%s.0" .) }}
        {{- $_ := set $scope "Capabilities" (dict "KubeVersion" $version "APIVersions" $.Capabilities.APIVersions "HelmVersion" $.Capabilities.HelmVersion) }}
      {{- end }}
      {{- if eq $trial.topic "placeholders" }}
        {{- $_ := regexReplaceAll `__TF__([A-Za-z0-9_.:/-]+?)__TF__` (toJson $scope.Values) `__TF__x${1}x__TF__` | fromJson | mergeOverwrite $scope.Values }}
      {{- end }}
      {{- range $file, $told := $toldByFile }}
        {{- if eq $trial.topic "lookup" }}
          {{- $_ := set $trial "answer" (has $file $files | ternary "{}" `{"metadata": {}, "data": {}}`) }}
        {{- end }}
        {{- $text := include $file (set $scope "Template" (dict "Name" $file "BasePath" $folder)) | replace "<no value>" "" }}
        {{- if eq $trial.topic "none" }}
          {{- $_ := set $before $file $text }}
          {{- if $topics.lookup }}{{ include "chartcheck.store" (list $objects $text) }}{{ end }}
        {{- else if ne $text (get $before $file) }}
          {{- $reruns = append $reruns (dict "topic" $trial.topic "file" $file "told" (sortAlpha $told) "before" (get $before $file) "after" $text) }}
        {{- end }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}
apiVersion: chartcheck/v1
kind: Answers
metadata: {name: answers}
answers: {{ dict "lookups" $lookups "reruns" $reruns | toJson | b64enc }}
