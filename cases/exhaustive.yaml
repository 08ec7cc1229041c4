# What --depth exhaustive lists (docs/exhaustive.md). A vector runs if it is named in full.
format: 1
sets:
  # Every mask; and for 8-bit types, every pair of values alone in the branch.
  - family: khr
    depth: exhaustive
    cross: {scalar: [i8, u8, i16, u16, i32, u32, i64, u64], width: 1, flow: branch}
  - family: khr
    depth: exhaustive
    cross: {mode: all, scalar: u32, width: 1, flow: branch}
  - family: amd
    depth: exhaustive
    cross: {op: "*-nonuniform", scalar: [i8, u8, i16, u16, i32, u32, i64, u64], width: 1, flow: branch}

  # Every pair of values in a whole subgroup.
  - family: khr
    depth: exhaustive
    cross: {scalar: [i8, u8], width: 1, flow: uniform}
  - family: amd
    depth: exhaustive
    cross: {op: ["add*", "min*", "max*"], scalar: [i8, u8], width: 1, flow: uniform}
