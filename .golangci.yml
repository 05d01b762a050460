version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errname
    - errorlint
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - rowserrcheck
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  exclusions:
    presets: [std-error-handling]
  settings:
    gocognit:
      min-complexity: 25
    misspell:
      ignore-rules: [teh] # an author's name
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports point one way: doors, then the engine, then its parts, then the
    # nouns. docs/architecture.md draws the same picture.
    depguard:
      rules:
        nouns:
          files: ["${base-path}/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd]
        libraries:
          files: ["${base-path}/interest/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/palate/palate/internal/numeral
            - github.com/palate/palate/internal/text
          deny:
            - pkg: github.com/palate/palate/engine
              desc: a library stands alone
            - pkg: github.com/palate/palate/internal
              desc: a library stands alone
        doors:
          files: ["**/internal/cli/**", "**/internal/demo/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/palate/palate/internal/demo
          deny:
            - pkg: github.com/palate/palate/internal
              desc: a door calls the engine, not its parts
        main:
          files: ["**/cmd/**", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com/palate/palate/internal/cli]
        engine:
          files: ["**/engine/**", "!$test"]
          list-mode: lax
          deny:
            - pkg: github.com/palate/palate/internal/cli
              desc: the engine does not know its doors
            - pkg: github.com/palate/palate/internal/demo
              desc: the engine does not know its doors
        parts:
          files: ["**/internal/**", "!**/internal/cli/**", "!**/internal/demo/**"]
          list-mode: lax
          deny:
            - pkg: github.com/palate/palate/engine
              desc: a part does not know the engine
            - pkg: github.com/palate/palate/internal/cli
              desc: a part does not know the doors
        scorers:
          files: ["**/internal/scorer/**"]
          list-mode: lax
          deny:
            - pkg: github.com/palate/palate/internal/rank
              desc: a scorer does not know the blend
            - pkg: github.com/palate/palate/internal/store
              desc: a scorer learns from the index
            - pkg: github.com/palate/palate/internal/format
              desc: a scorer learns from the index
        edges:
          files: ["**/internal/store/**", "**/internal/format/**", "**/internal/linalg/**", "**/internal/text/**", "**/internal/feature/**"]
          list-mode: lax
          deny:
            - pkg: github.com/palate/palate/internal/index
              desc: storage, formats, features and kernels know nothing of recommending
            - pkg: github.com/palate/palate/internal/scorer
              desc: storage, formats, features and kernels know nothing of recommending
            - pkg: github.com/palate/palate/internal/rank
              desc: storage, formats, features and kernels know nothing of recommending

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/palate/palate]
