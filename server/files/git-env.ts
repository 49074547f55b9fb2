/** Set inside a git hook, these would point git at the person's own repository: `git rev-parse --local-env-vars`. */
export const OTHER_REPOSITORY =
  /^GIT_(?:DIR|(?:IMPLICIT_)?WORK_TREE|COMMON_DIR|(?:INDEX|GRAFT|SHALLOW)_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|NAMESPACE|(?:INTERNAL_SUPER_)?PREFIX|NO_REPLACE_OBJECTS|REPLACE_REF_BASE|CONFIG(?:_PARAMETERS|_COUNT|_KEY_\d+|_VALUE_\d+)?)$/;

/** The user's settings stay, for foreman's own git: a login or a safe.directory may be among them. */
export const gitEnvironment = (): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !OTHER_REPOSITORY.test(name) || name.startsWith("GIT_CONFIG_")),
  );

/** No hook can lie below a file. On Windows git takes /dev/null for a folder, and cannot open Node's `os.devNull`. */
export const NO_HOOKS = `core.hooksPath=${process.execPath}`;
