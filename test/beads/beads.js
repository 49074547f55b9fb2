export const bead = (id, more) => ({ id, title: `Do ${id}`, status: "open", priority: 2, issue_type: "task", ...more });

/** `links("blocks", "a")` lies on a bead that a blocks; `links("parent-child", "a")` on a child of a. */
export const links = (type, ...ids) => ({ dependencies: ids.map((id) => ({ depends_on_id: id, type })) });

export const jsonl = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

export const EXPORT = ".beads/issues.jsonl";
