package main

import (
	"context"
	"errors"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"

	"terraform-provider-kustomization/internal/dev/apiclient"
	"terraform-provider-kustomization/internal/manifest"
)

const handManager = "by-hand"

// onBothCopies makes the same change to the subject and the twin. It skips an object that either does not have yet.
func (r *run) onBothCopies(ctx context.Context, p part, change func(live manifest.Fields) error) error {
	ours, err := r.client.Get(ctx, p.in(subject))
	theirs, twinErr := r.client.Get(ctx, p.in(twin))
	if err = errors.Join(err, twinErr); errors.Is(err, apiclient.ErrNotFound) {
		r.note("skipped: it is not live")
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(change(ours), change(theirs))
}

func (r *run) setByHand(ctx context.Context, p part, path string, value any) error {
	return r.onBothCopies(ctx, p, func(live manifest.Fields) error {
		edited := manifest.Clone(live)
		set(edited, path, value)
		text, err := jsonpatch.CreateMergePatch([]byte(asJSON(live)), []byte(asJSON(edited)))
		patch, parseErr := manifest.ParseJSON(string(text))
		if err := errors.Join(err, parseErr); err != nil {
			return err
		}
		_, err = r.client.Patch(ctx, live, "", handManager, patch.Fields)
		return err
	})
}

// scale is what an autoscaler does if the object has one, and drift if it has none.
func (r *run) scale(ctx context.Context, p part, count int) error {
	return r.onBothCopies(ctx, p, func(live manifest.Fields) error {
		_, err := r.client.Patch(ctx, live, "/scale", "autoscaler", manifest.Fields{"spec": manifest.Fields{"replicas": count}})
		return err
	})
}

func (r *run) deleteByHand(ctx context.Context, p part) error {
	delete(r.uids, p.String())
	return errors.Join(r.deleteObject(ctx, p.in(subject)), r.deleteObject(ctx, p.in(twin)))
}

func (r *run) deleteObject(ctx context.Context, object manifest.Fields) error {
	if err := r.client.Delete(ctx, object); err != nil {
		return err
	}
	return await(ctx, "the deletion of "+manifest.Object{Fields: object}.ID().String(), func() bool {
		_, err := r.client.Get(ctx, object)
		return errors.Is(err, apiclient.ErrNotFound)
	})
}
