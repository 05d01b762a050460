package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
)

// blankProfile is what an editor opens on for a person who has written nothing.
const blankProfile = `# One statement a line, such as:
#   like genre:comedy 0.4
#   mute "sponsored post"
#   interest space = (nasa OR rocket) AND NOT astrology
`

func (a *app) profileEditCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "edit USER",
		Short: "Open a person's profile in $VISUAL or $EDITOR",
		Args:  takes(1, 1),
		RunE: a.withStore(create, func(ctx context.Context, e *engine.Engine, args []string) error {
			profile, err := e.Profile(ctx, args[0])
			if err != nil {
				return err
			}
			opened := cmp.Or(profile.Written, blankProfile)
			path, err := saveDraft(opened)
			if err != nil {
				return err
			}
			failed := a.runEditor(ctx, path)
			text, err := readFile(a, path, palate.Hints{}, engine.ReadProfile)
			if failed != nil && text == opened {
				return errors.Join(failed, os.Remove(path))
			}
			if err = cmp.Or(failed, err); err == nil && text != opened {
				profile, err = e.SetProfile(ctx, args[0], text, profile.Revision)
			}
			if err != nil {
				a.console.notef("Nothing was changed. Your draft is in %s; mend it, and use 'palate profile set'.", path)
				return err
			}
			return errors.Join(os.Remove(path), a.tellSaved(ctx, e, profile))
		}),
	}
}

func saveDraft(text string) (path string, err error) {
	file, err := os.CreateTemp("", "palate-profile-*.txt")
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(text)
	return file.Name(), errors.Join(err, file.Close())
}

func (a *app) runEditor(ctx context.Context, path string) error {
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"))
	// The shell reads the editor, which may have flags, as it does for git. The path stays an argument.
	cmd := exec.CommandContext(ctx, "sh", "-c", cmp.Or(editor, "vi")+` "$1"`, "sh", path)
	if runtime.GOOS == "windows" {
		cmd = exec.CommandContext(ctx, cmp.Or(editor, "notepad"), path)
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = a.stdin, a.stdout.out, a.console.out
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("the editor failed, so nothing was changed; name another in $EDITOR: %w", err)
	}
	return nil
}
