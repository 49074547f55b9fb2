# An example crew. docs/crews.md lists every key, and `foreman doctor --declared` checks this file.
# Its two hosted members make one group, named after the crew.
name: foreman-core
timezone: Europe/Berlin # of the schedules below

bots:
  - name: foreman
    instructions_file: foreman.md # relative to this file
    agent_budget: 40 # messages a shift
    needs_approval: [publish] # scopes that a person decides
    thresholds: { stallMinutes: 60 } # its tasks run long
    ignore: [unverified-claim] # it reports on the work of others; its card lists this as unchecked
    routines:
      - name: morning-report
        schedule: "0 9 * * *"
        prompt: Report on the night. Say what waits on me, what stopped and what was finished, in that order.

  - name: checker
    role: checker
    instructions: |
      Grade work against its spec. Never grade your own work, and never mend what you grade.
      Look at the work itself: a report that it is done is no evidence.
      Give each finding a file, a line and what you saw there. If you could not check something, say so and do not approve.
      When a request names a format for the answer, reply in exactly that format.

  # Local members: they run on this machine, and are not on the account.
  - name: builder
    agent: codex
    allow: [npm ci, npm test] # any other command waits for a person

  - name: reviewer
    agent: opencode # another vendor than the builder's
    role: checker
