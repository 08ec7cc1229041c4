# From Meson's record of a test program, the TAP line of each of its tests. A program that went
# wrong with no test to show for it (it crashed, leaked or ran out of time) adds a failure.
.name as $program
| [.stdout // "" | split("\n")[] | select(test("^(not )?ok "))] as $lines
| ($lines[] | sub("ok [0-9]*( -)?"; "ok - \($program):")),
  if (.result | IN("OK", "SKIP")) or any($lines[]; startswith("not"))
  then empty
  else "not ok - \($program): \(.result)"
  end
