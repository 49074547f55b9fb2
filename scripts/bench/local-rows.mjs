// A session's rows as each agent writes them. A scribe has one method for each thing that can happen in a turn.

const numbered = (code, mark) => code.replace(/^/gm, (_, at) => `${String(at >> 5).padStart(6)}${mark}`);

/** A call's name and input, what the model is given back, and the copy of that which the program keeps for itself. */
function claudeTool(w, cwd, { lines, images, newer }) {
  const [filePath, kind] = [`${cwd}/${w.file()}`, w.random()];
  if (kind < images) {
    const data = w.base64(w.around(60_000, 0.6));
    const image = { type: "image", source: { type: "base64", data, media_type: "image/png" } };
    return ["Read", { file_path: `${filePath}.png` }, [image], { type: "image", file: { base64: data } }];
  }
  if (kind < 0.3) {
    const numLines = Math.min(2000, w.around(lines * 3));
    const file = { filePath, content: w.code(numLines), numLines, startLine: 1, totalLines: numLines };
    return ["Read", { file_path: filePath }, numbered(file.content, newer ? "\t" : "→"), { type: "text", file }];
  }
  if (kind < 0.5) {
    const [oldString, newString, originalFile] = [5, 8, lines * 4].map((count) => w.code(w.around(count)));
    const structuredPatch = [{ oldStart: 1, newStart: 1, lines: `${oldString}\n${newString}`.split("\n") }];
    const input = { file_path: filePath, old_string: oldString, new_string: newString };
    const kept = { filePath, oldString, newString, originalFile, structuredPatch, userModified: false };
    return ["Edit", input, `The file ${filePath} has been updated successfully.`, kept];
  }
  if (kind < 0.55) {
    const content = w.code(w.around(lines * 2));
    return ["Write", { file_path: filePath, content }, `File created at ${filePath}`, { type: "create", content }];
  }
  if (kind < 0.65) {
    const filenames = Array.from({ length: w.around(5) }, w.file);
    return ["Grep", { pattern: w.noun(), path: cwd }, filenames.join("\n"), { filenames, numFiles: filenames.length }];
  }
  const stdout = w.output(Math.min(600, w.around(lines / 2, 1.3)));
  return ["Bash", { command: w.command(), description: w.remark() }, stdout, { stdout, stderr: "", isImage: false }];
}

export function claudeScribe(w, { id: sessionId, cwd, parent, write }, shape) {
  let parentUuid = null;
  let reply;
  const where = { userType: "external", cwd, sessionId: parent ?? sessionId, version: "2.1.90", gitBranch: "main" };
  function row(type, body, after) {
    const [head, uuid] = [{ parentUuid, isSidechain: parent !== undefined }, (parentUuid = w.uuid())];
    write((timestamp) =>
      shape.newer
        ? { ...head, ...body, type, uuid, timestamp, ...after, ...where }
        : { ...head, ...where, type, ...body, uuid, timestamp, ...after },
    );
  }
  function assistant(part, stop_reason, after) {
    reply ??= { id: w.id("msg_01"), requestId: w.id("req_011") };
    const written = w.around(900);
    const usage = {
      input_tokens: w.around(4),
      cache_creation_input_tokens: written,
      cache_read_input_tokens: w.around(60_000, 0.5),
      cache_creation: { ephemeral_5m_input_tokens: written, ephemeral_1h_input_tokens: 0 },
      output_tokens: w.around(200),
      service_tier: "standard",
    };
    const { id, requestId } = reply;
    const head = { model: "claude-sonnet-4-5-20250929", id, type: "message", role: "assistant" };
    const message = { ...head, content: [part], stop_reason, stop_sequence: null, usage };
    row("assistant", { message, requestId }, after);
  }
  function user(content, after) {
    reply = undefined;
    row("user", { message: { role: "user", content } }, after);
  }
  return {
    file: `projects/${cwd.replaceAll("/", "-")}/${parent ? `${parent}/subagents/agent-` : ""}${sessionId}.jsonl`,
    ask(text) {
      const trackedFileBackups = Object.fromEntries(Array.from({ length: w.below(9) }, () => [w.file(), { v: 1 }]));
      write((timestamp) => ({ type: "file-history-snapshot", snapshot: { trackedFileBackups, timestamp } }));
      user(text);
    },
    think: (thinking) => assistant({ type: "thinking", thinking, signature: w.base64(w.around(500)) }, "tool_use"),
    remark: (text) => assistant({ type: "text", text }, "tool_use"),
    call(times, answered) {
      const [name, input, content, toolUseResult] = claudeTool(w, cwd, shape);
      for (let made = 0; made < times; made++) {
        const id = w.id("toolu_01");
        assistant({ type: "tool_use", id, name, input }, "tool_use");
        if (shape.newer) row("progress", { data: { type: "hook_progress", hookName: name }, toolUseID: id });
        if (answered) user([{ tool_use_id: id, type: "tool_result", content, is_error: times > 1 }], { toolUseResult });
      }
    },
    answer(text) {
      assistant({ type: "text", text }, "end_turn");
      row("system", { subtype: "turn_duration", durationMs: w.around(60_000) });
    },
    fail: (text) => assistant({ type: "text", text }, "stop_sequence", { isApiErrorMessage: true }),
  };
}

export function codexScribe(w, { id, cwd, parent, write }, shape) {
  const row = (type, payload) => write((timestamp) => ({ timestamp, type, payload }));
  const item = (type, more) => row("response_item", { type, ...more });
  const event = (type, more) => row("event_msg", { type, ...more });
  function say(text, phase) {
    event("agent_message", { message: text, phase });
    item("message", { role: "assistant", content: [{ type: "output_text", text }], phase });
  }
  const total = { input_tokens: 0, cached_input_tokens: 0, output_tokens: 0, total_tokens: 0 };
  const source = parent ? { subagent: { thread_spawn: { parent_thread_id: parent } } } : "cli";
  row("session_meta", { id, cwd, originator: "codex_cli_rs", source, base_instructions: { text: w.code(300) } });
  return {
    file: `sessions/2027/01/01/rollout-2027-01-01T09-00-00-${id}.jsonl`,
    ask(text) {
      event("task_started", { turn_id: w.uuid() });
      row("turn_context", { cwd, approval_policy: "on-request", model: "gpt-5", summary: "auto" });
      item("message", { role: "user", content: [{ type: "input_text", text }] });
      event("user_message", { message: text, images: [] });
    },
    think: (text) =>
      item("reasoning", { summary: [{ type: "summary_text", text }], encrypted_content: w.base64(w.around(1200)) }),
    remark: (text) => say(text, "commentary"),
    call(times, answered) {
      const input = JSON.stringify({ cmd: w.command(), workdir: cwd });
      const given = w.pick([w.code, w.output])(Math.min(600, w.around(shape.lines * 2)));
      for (let made = 0; made < times; made++) {
        const call_id = w.id("call_");
        item("function_call", { name: "exec_command", arguments: input, call_id });
        const last = Object.fromEntries(Object.keys(total).map((key) => [key, w.around(900)]));
        for (const key in total) total[key] += last[key];
        event("token_count", { info: { total_token_usage: total, last_token_usage: last } });
        const head = `Chunk ID: ${w.below(1e6)}\nWall time: ${w.random()} seconds\nProcess exited with code ${times - 1}`;
        if (answered) item("function_call_output", { call_id, output: `${head}\nOutput:\n${given}` });
      }
    },
    answer(text) {
      say(text, "final_answer");
      event("task_complete", { last_agent_message: text });
    },
    fail: (message) => event("error", { message }),
  };
}
