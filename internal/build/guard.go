package build

import (
	"bytes"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/yamldoc"
)

// guard returns what kustomize should see of a file, or why it must not see it.
func (s *session) guard(role role, name string, raw []byte) ([]byte, error) {
	switch role {
	case kustomizationFile:
		return yamldoc.Text(raw) // The survey has checked it.
	case resourceFile:
		return s.guardResources(name, raw)
	case patchFile:
		return s.guardPatches(name, raw)
	case envFile:
		return s.guardEnv(name, raw)
	case embeddedFile:
		// Byte for byte, so that hash suffixes equal the CLI's.
		s.secrets.add(string(raw))
		if bytes.HasPrefix(bytes.TrimLeft(raw, "\n"), []byte("\t")) {
			s.tabFiles = append(s.tabFiles, name)
		}
		return raw, nil
	case crdsFile:
		file, err := s.parseSettings(name, raw)
		if err == nil {
			err = checkTypeCycles(file)
		}
		return textOf(file, err)
	case helmValuesFile:
		return textOf(s.yaml.ParseLoosely(name, raw))
	case settingsFile:
		return textOf(s.parseSettings(name, raw))
	default:
		return raw, nil
	}
}

func textOf(file *yamldoc.File, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return file.Text(), nil
}

func (s *session) parseSettings(name string, raw []byte) (*yamldoc.File, error) {
	file, err := s.yaml.Parse(name, raw)
	if err != nil {
		return nil, err
	}
	if len(file.Docs) > 1 {
		return nil, problem.New("More than one document", "%s: kustomize reads only the first document of this file, and would ignore this one. Join them.", file.At(file.Docs[1]))
	}
	for _, doc := range file.Docs {
		if err := s.checkReplacements(file, doc); err != nil {
			return nil, err
		}
	}
	return file, nil
}

func (s *session) guardResources(name string, raw []byte) ([]byte, error) {
	file, err := s.parseManifests(name, raw)
	if err != nil {
		return nil, err
	}
	for _, doc := range file.Docs {
		s.secrets.addObject(doc)
		s.definitions.add(doc, file.At(doc))
		if yamldoc.LooksLikeList(doc) {
			return nil, mistakenForList(file, doc)
		}
		if err := s.guardPluginConfig(file, doc); err != nil {
			return nil, err
		}
	}
	s.detour.takeOut(file)
	return file.ForKustomize()
}

func mistakenForList(file *yamldoc.File, doc *yaml.Node) error {
	return problem.New("Object mistaken for a list",
		"%s: kustomize takes any kind that ends in List and has items for a list, and would drop this %s. Read it with kustomization_documents.",
		file.At(doc), yamldoc.Lookup(doc, "kind").Value)
}

// guardPluginConfig checks the configuration of a generator or a transformer.
func (s *session) guardPluginConfig(file *yamldoc.File, doc *yaml.Node) error {
	if err := s.checkExecAllowed(file, doc); err != nil || yamldoc.Lookup(doc, "apiVersion").Value != "builtin" {
		return err
	}
	for _, literal := range yamldoc.Lookup(doc, "literals").Content {
		s.secrets.addAssignment(literal.Value)
	}
	for _, field := range []string{"patch", "patches", "jsonOp"} {
		if patch := yamldoc.Lookup(doc, field); patch.Value != "" {
			if _, err := s.guardPatches("the patch at "+file.At(patch), []byte(patch.Value)); err != nil {
				return err
			}
		}
	}
	return s.checkReplacements(file, doc)
}

// checkExecAllowed refuses an exec function that kustomize would skip in silence.
func (s *session) checkExecAllowed(file *yamldoc.File, doc *yaml.Node) error {
	if s.Options.Exec || !s.Options.AlphaPlugins {
		return nil
	}
	for _, annotation := range []string{"config.kubernetes.io/function", "config.k8s.io/function"} {
		function, err := s.yaml.Parse(file.At(doc), []byte(yamldoc.Lookup(doc, "metadata", "annotations", annotation).Value))
		if err != nil {
			return err
		}
		if len(function.Docs) > 0 && yamldoc.Lookup(function.Docs[0], "exec").Kind != 0 {
			return problem.New("Exec functions are off", "%s runs a program. Set enable_exec = true in kustomize_options.", file.At(doc)).At("kustomize_options")
		}
	}
	return nil
}

func (s *session) guardPatches(name string, raw []byte) ([]byte, error) {
	file, err := s.yaml.Patches(name, raw)
	if err != nil {
		return nil, err
	}
	for _, doc := range file.Docs {
		s.secrets.addObject(doc)
		if doc.Kind == yaml.SequenceNode {
			s.secrets.addJSONPatch(doc)
			return file.Text(), nil
		}
	}
	return file.ForKustomize()
}
