# The workflow that comes with foreman. A file of this name in your own crews/workflows takes its place.
description: From a request to merged work, in Spec Kit's layout, with a person at each gate.

phases:
  - name: specify
    artifact: specs/{{feature}}/spec.md
    questions: true
    approval: true
    on_stall: attention
    retries: 1
    prompt: |
      Write the specification of this feature. Write no code yet.

      {{request}}

      Say what users need and why, and leave out how it is built. Give user stories in order of priority, each with
      scenarios that someone can try; numbered requirements (FR-001); edge cases; and what success looks like.
      Where a choice matters and the request leaves it open, do not guess: write [NEEDS CLARIFICATION: your question],
      three at most. Once a question is answered, put the answer in place of its marker.

  - name: plan
    artifact: specs/{{feature}}/plan.md
    approval: true
    on_stall: attention
    retries: 1
    prompt: |
      Plan how to build specs/{{feature}}/spec.md in this repository. Write no code yet.

      Read the code first. Give the technical context, a check against each principle of the constitution if there is
      one, the files that change, and how the result is tested. Where they help, add research.md, data-model.md,
      quickstart.md and contracts/ beside the plan.

  - name: tasks
    artifact: specs/{{feature}}/tasks.md
    approval: true
    on_stall: attention
    retries: 1
    prompt: |
      Break specs/{{feature}}/plan.md into tasks, in the order in which they are to be done. Write no code yet.

      Give each one line of this form, and name its files:
      - [ ] T001 [P] [US1] What to do, in path/to/file

      Mark a task [P] only if it shares no file with the [P] tasks next to it, and needs none of them. Each task goes to
      a worker that sees no other, and a checker reads its diff, so each has to change files and make sense by itself.

  - name: implement
    tasks: specs/{{feature}}/tasks.md
    retries: 1
    prompt: Do this task and no other. The specification, the plan and the other tasks are in specs/{{feature}}.

  - name: review
    verify: true
    review: true
    approval: true
    on_stall: attention
    merge: true
