stages: [render, report]

variables:
  SCROLLRENDER: ./tools/scrollrender # A submodule, a wheel, or git+URL@COMMIT.
  NUMBA_CACHE_DIR: $CI_PROJECT_DIR/.kernels
  GIT_SUBMODULE_STRATEGY: normal

default:
  image: python:3.11
  before_script:
    - pip install "$SCROLLRENDER"

render:
  stage: render
  parallel: 4
  cache:
    key: levels-$CI_NODE_INDEX
    paths: [.kernels, shards]
    when: always
  before_script:
    # First of all: if the batch never starts, the cached reports must not pass for this run's.
    - rm -f shards/*/report.json shards/*/index.html shards/*/review.html shards/*/summary.md shards/*/junit.xml
    - pip install "$SCROLLRENDER"
  script:
    - >
      scrollrender batch levels --out "shards/$CI_NODE_INDEX" --baseline looks
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
  artifacts:
    paths: [shards]
    when: always
    expire_in: 1 day

report:
  stage: report
  when: always
  script:
    - scrollrender report shards --out gallery
  artifacts:
    expose_as: Level review
    paths: [gallery/] # The merge request links a folder only if it ends in a slash.
    when: always
    reports:
      junit: gallery/junit.xml
