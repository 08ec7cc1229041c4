# For .gitlab-ci.yml in a repository that has wavects as the submodule wavects/.
# As written it tests Debian's lavapipe. For a GPU, add the runner's tags.
default:
  image: debian:12

variables:
  GIT_SUBMODULE_STRATEGY: normal

subgroups:
  stage: test
  parallel: 3
  script:
    - wavects/wavects run --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX"
  artifacts:
    when: always
    paths: [shards]

subgroups-report:
  stage: .post
  when: always
  script:
    - wavects/wavects report shards/* --out report.html || status=$?
    - wavects/wavects report shards/* --out junit.xml
    - exit "${status:-0}"
  artifacts:
    when: always
    paths: [report.html]
    reports:
      junit: junit.xml
