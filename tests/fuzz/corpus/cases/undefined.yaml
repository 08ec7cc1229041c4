cases:
  - {name: x, op: ballot.broadcast, arguments: [0, 1]}
