package overlay

// kustomization mirrors types.Kustomization. TestTableCoversKustomization fails
// when kustomize gains a field.
var kustomization = []field{
	arg("api_version", "apiVersion", text, "The kustomization's own API version. Rarely needed."),
	arg("kind", "kind", text, "`Kustomization`, the default, or `Component`."),
	block("metadata", "metadata", oneBlock, "The kustomization's own metadata. It reaches no object.", []field{
		arg("name", "name", text, "Its name."),
		arg("namespace", "namespace", text, "Its namespace."),
		arg("labels", "labels", textMap, "Its labels."),
		arg("annotations", "annotations", textMap, "Its annotations."),
	}),

	arg("resources", "resources", texts, "Manifest files, kustomization directories, plain directories of manifests, and URLs."),
	arg("bases", "bases", texts, "Deprecated by kustomize: use `resources`."),
	arg("components", "components", texts, "Component directories or URLs, applied in order."),
	arg("crds", "crds", texts, "Files of OpenAPI definitions that tell kustomize where custom kinds refer to other objects. To install a CRD, list it in `resources`."),
	arg("openapi", "openapi", textMap, "The schema that guides strategic merges: `path` to a file, or the `version` of a built-in one."),
	arg("configurations", "configurations", texts, "Files that extend the fields which the built-in transformers change."),
	arg("generators", "generators", texts, "Generator configurations: files, directories or inline YAML."),
	arg("transformers", "transformers", texts, "Transformer configurations: files, directories or inline YAML."),
	arg("validators", "validators", texts, "Validator configurations: files, directories or inline YAML."),
	arg("build_metadata", "buildMetadata", texts, "Any of `originAnnotations`, `transformerAnnotations` and `managedByLabel`."),

	arg("namespace", "namespace", text, "Moves every namespaced object to this namespace."),
	arg("name_prefix", "namePrefix", text, "Goes before each name, and each reference to it."),
	arg("name_suffix", "nameSuffix", text, "Goes after each name, and each reference to it."),
	arg("common_annotations", "commonAnnotations", textMap, "Annotations for every object and pod template."),
	arg("common_labels", "commonLabels", textMap, "Labels for every object, pod template and selector. Deprecated by kustomize: use `labels`."),
	block("labels", "labels", blocks, "Labels for every object.", []field{
		arg("pairs", "pairs", textMap, "The labels."),
		arg("include_selectors", "includeSelectors", flag, "Also add them to selectors and templates. A workload's selector cannot change later."),
		arg("include_templates", "includeTemplates", flag, "Also add them to templates."),
		arg("include_volume_claim_templates", "includeVolumeClaimTemplates", flag, "Also add them to a StatefulSet's claim templates."),
		block("fields", "fields", blocks, "More places to add them to.", groupVersionKind, []field{
			arg("path", "path", text, "The path of a map of labels, separated by slashes."),
			arg("create", "create", flag, "Create the map if it is missing."),
		}),
	}),

	block("images", "images", blocks, "Changes an image wherever a container uses it.", image),
	block("image_tags", "imageTags", blocks, "Deprecated by kustomize: use `images`.", image),
	block("replicas", "replicas", blocks, "Sets a workload's replicas.", []field{
		arg("name", "name", text, "The workload's name."),
		arg("count", "count", number, "The number of replicas. If null, the block does nothing."),
	}),

	block("patches", "patches", blocks, "A strategic merge patch or a JSON patch.", patch),
	block("patches_json6902", "patchesJson6902", blocks, "Deprecated by kustomize: use `patches`.", patch),
	arg("patches_strategic_merge", "patchesStrategicMerge", texts, "Patch files or inline patches. Deprecated by kustomize: use `patches`."),
	block("replacements", "replacements", blocks, "Copies one value into fields of other objects.", replacement),
	block("vars", "vars", blocks, "Defines a `$(NAME)`. Deprecated by kustomize: use `replacements`.", variable),

	block("config_map_generator", "configMapGenerator", blocks, "Generates a ConfigMap.", generator, []field{
		arg("literals", "literals", texts, "Entries, as `KEY=value`."),
	}),
	block("secret_generator", "secretGenerator", blocks, "Generates a Secret.", generator, []field{
		arg("literals", "literals", secretTexts, "Entries, as `KEY=value`."),
		arg("type", "type", text, "The Secret's type. Default `Opaque`."),
	}),
	block("generator_options", "generatorOptions", oneBlock, "Options for every generated object.", generatorOptions),

	block("helm_charts", "helmCharts", blocks, "Renders a chart with `helm template`. Needs `helm` on the `PATH`.", helmChart),
	block("helm_globals", "helmGlobals", oneBlock, "Settings for every chart.", []field{
		chartHome,
		arg("config_home", "configHome", text, "Helm's configuration directory. Default, a temporary one."),
	}),
	block("helm_chart_inflation_generator", "helmChartInflationGenerator", blocks, "Deprecated by kustomize: use `helm_charts`.", oldHelmChart),

	block("sort_options", "sortOptions", oneBlock, "Accepted, but outputs are keyed by ID and have no order.", []field{
		arg("order", "order", text, "`legacy` or `fifo`."),
		block("legacy_sort_options", "legacySortOptions", oneBlock, "The order of kinds under `legacy`.", []field{
			arg("order_first", "orderFirst", texts, "Kinds that come first."),
			arg("order_last", "orderLast", texts, "Kinds that come last."),
		}),
	}),
}

var groupVersionKind = []field{
	arg("group", "group", text, "The API group to match."),
	arg("version", "version", text, "The API version to match, without the group."),
	arg("kind", "kind", text, "The kind to match."),
}

var objectName = []field{
	arg("name", "name", text, "The name to match."),
	arg("namespace", "namespace", text, "The namespace to match."),
}

func selector(name string, shape shape, description string) field {
	return block(name, name, shape, description, groupVersionKind, objectName, []field{
		arg("label_selector", "labelSelector", text, "A selector on labels, as kubectl takes it."),
		arg("annotation_selector", "annotationSelector", text, "A selector on annotations, in the same syntax."),
	})
}

var image = []field{
	arg("name", "name", text, "The image to match, without tag or digest."),
	arg("new_name", "newName", text, "Replaces the name."),
	arg("new_tag", "newTag", text, "Replaces the tag."),
	arg("tag_suffix", "tagSuffix", text, "Goes after the tag."),
	arg("digest", "digest", text, "Pins a digest, such as `sha256:…`."),
}

var patch = []field{
	arg("patch", "patch", text, "The patch, as YAML or JSON."),
	arg("path", "path", text, "A file that holds the patch."),
	selector("target", oneBlock, "The objects to patch; its names are regular expressions. Default, the object that the patch names."),
	block("options", "options", oneBlock, "What the patch may change.", []field{
		arg("allow_name_change", "allowNameChange", flag, "Let it rename the object."),
		arg("allow_kind_change", "allowKindChange", flag, "Let it change the kind."),
	}),
}

var replacement = []field{
	arg("path", "path", text, "A file that holds replacements."),
	arg("source_value", "sourceValue", text, "A fixed value, in place of `source`."),
	block("source", "source", oneBlock, "Where the value comes from.", groupVersionKind, objectName, []field{
		arg("field_path", "fieldPath", text, "The field to read. Default `metadata.name`."),
		fieldOptions,
	}),
	block("target", "targets", blocks, "Where the value goes.", []field{
		selector("select", oneBlock, "The objects to change."),
		selector("reject", blocks, "Objects to leave out."),
		arg("field_paths", "fieldPaths", texts, "The fields to write."),
		fieldOptions,
	}),
}

var fieldOptions = block("options", "options", oneBlock, "How to treat the field.", []field{
	arg("delimiter", "delimiter", text, "Split the value at this text, and use one part."),
	arg("index", "index", number, "Which part, counting from 0."),
	arg("encoding", "encoding", text, "Accepted, but unused by kustomize."),
	arg("create", "create", flag, "Create a target field if it is missing."),
})

var variable = []field{
	arg("name", "name", text, "The variable's name."),
	block("obj_ref", "objref", oneBlock, "The object to read.", groupVersionKind, objectName, []field{
		arg("api_version", "apiVersion", text, "The group and version, in one."),
	}),
	block("field_ref", "fieldref", oneBlock, "The field to read.", []field{
		arg("field_path", "fieldPath", text, "Its path. Default `metadata.name`."),
	}),
}

var generator = []field{
	arg("name", "name", text, "The name, before its hash suffix."),
	arg("namespace", "namespace", text, "The namespace."),
	arg("behavior", "behavior", text, "`create`, the default, or `merge` or `replace` to change an object from a base."),
	arg("files", "files", texts, "Files to embed, as `path` or `key=path`."),
	arg("envs", "envs", texts, "Files of `KEY=value` lines."),
	arg("env", "env", text, "Deprecated by kustomize: use `envs`."),
	block("options", "options", oneBlock, "Options for this object.", generatorOptions),
}

var generatorOptions = []field{
	arg("labels", "labels", textMap, "Labels to add."),
	arg("annotations", "annotations", textMap, "Annotations to add."),
	arg("disable_name_suffix_hash", "disableNameSuffixHash", flag, "Keep the name fixed, so that an edit updates in place and restarts no pod."),
	arg("immutable", "immutable", flag, "Mark the object immutable."),
}

var (
	chartHome   = arg("chart_home", "chartHome", text, "The directory that holds charts, and receives pulled ones. Default `charts`.")
	releaseName = arg("release_name", "releaseName", text, "The chart's `.Release.Name`.")
	valuesMerge = arg("values_merge", "valuesMerge", text, "How inline values meet the file's: `override`, the default, `merge` or `replace`.")
)

var helmChart = []field{
	arg("name", "name", text, "The chart's name."),
	arg("version", "version", text, "The chart's version."),
	arg("repo", "repo", text, "The repository to pull from, if the chart is not in `chart_home`."),
	releaseName,
	arg("name_template", "nameTemplate", text, "A template for the release name."),
	arg("namespace", "namespace", text, "The chart's `.Release.Namespace`."),
	arg("values_file", "valuesFile", text, "A values file, in place of the chart's own."),
	arg("additional_values_files", "additionalValuesFiles", texts, "More values files. Helm reads these itself, so they must be on disk."),
	arg("values_inline", "valuesInline", yamlText, "Values, as YAML text. Use `yamlencode`."),
	valuesMerge,
	arg("include_crds", "includeCRDs", flag, "Include the chart's `crds` directory."),
	arg("skip_hooks", "skipHooks", flag, "Leave out hooks."),
	arg("skip_tests", "skipTests", flag, "Leave out tests."),
	arg("api_versions", "apiVersions", texts, "The chart's `.Capabilities.APIVersions`."),
	arg("kube_version", "kubeVersion", text, "The chart's `.Capabilities.KubeVersion`."),
	arg("debug", "debug", flag, "Pass `--debug` to helm."),
	arg("devel", "devel", flag, "Allow development versions."),
}

var oldHelmChart = []field{
	arg("chart_name", "chartName", text, "The chart's name."),
	arg("chart_version", "chartVersion", text, "The chart's version."),
	arg("chart_repo_url", "chartRepoUrl", text, "The repository to pull from."),
	arg("chart_repo_name", "chartRepoName", text, "Accepted, but unused by kustomize."),
	chartHome,
	arg("helm_bin", "helmBin", text, "Accepted, but unused by kustomize: set `helm_path`."),
	arg("helm_home", "helmHome", text, "Helm's configuration directory."),
	arg("values", "values", text, "A values file."),
	arg("values_local", "valuesLocal", yamlText, "Values, as YAML text."),
	valuesMerge,
	releaseName,
	arg("release_namespace", "releaseNamespace", text, "Accepted, but unused by kustomize."),
	arg("extra_args", "extraArgs", texts, "Accepted, but unused by kustomize."),
}
