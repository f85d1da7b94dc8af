site_name: pokereval
site_description: A fast poker library for bot and solver authors
site_dir: build/manual
use_directory_urls: false # so that the site opens from its files
strict: true

not_in_nav: /repository/

validation:
  nav:
    omitted_files: info
  links:
    absolute_links: warn
    anchors: warn
    unrecognized_links: warn

theme:
  name: material
  font: false # web fonts would need the network
  icon:
    logo: material/cards-playing-spade-multiple
  features: [navigation.sections, navigation.footer, toc.follow]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: teal }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: teal }

extra_css: [manual.css]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

hooks: [tools/manual/pages.py, tools/manual/search.py]

plugins:
  - search:
      separator: '[\s\-,:!=\[\]()"`/]+|\.(?!\d)' # so that a name is found inside code
  - autorefs: { link_titles: false } # a title would show the private module
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [tools/manual/docstrings.py, tools/manual/members.py]
            docstring_style: null
            filters: public
            inherited_members: true
            members_order: [__all__, source]
            merge_init_into_class: true
            separate_signature: true
            show_signature_annotations: true
            signature_crossrefs: true
            line_length: 80
            show_if_no_docstring: true # so that check_reference.py names what lacks one
            show_attribute_values: false
            show_bases: false
            show_labels: false
            show_source: false
            show_root_toc_entry: false
            show_root_full_path: false
            show_symbol_type_heading: true

nav:
  - Home: index.md
  - tutorial.md
  - install.md
  - Hands and equity:
      - ranking.md
      - ranges.md
      - omaha-ranges.md
      - equity.md
      - arrays.md
  - Games and bots:
      - games.md
      - betting.md
      - many-tables.md
      - bots.md
      - measuring.md
      - solver-bot.md
      - acpc.md
      - learning.md
  - Solving:
      - solver/preflop.md
      - solver/postflop.md
      - solver/trees.md
      - solver/reports.md
      - solver/viewer.md
      - solver/live-hands.md
      - solver/saving.md
      - solver/files.md
      - solver/tournaments.md
      - solver/building-blocks.md
  - Recorded hands:
      - histories.md
      - site-hands.md
      - statistics.md
      - review.md
  - Against the house:
      - casino.md
      - video-poker.md
  - Other ways in:
      - command-line.md
      - native.md
      - migrating.md
  - Reference:
      - reference/pokereval.md
      - reference/games.md
      - reference/arena.md
      - reference/solver.md
      - reference/history.md
      - reference/casino.md
      - reference/capi.md
      - glossary.md
  - The project:
      - performance.md
      - architecture.md
      - lookup.md
      - counting.md
      - repository/CHANGELOG.md
      - repository/CONTRIBUTING.md
