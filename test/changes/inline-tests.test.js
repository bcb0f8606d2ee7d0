import { expect, test } from 'vitest';
import { POLICY, Project } from '../support/project.js';

// The command is no compiler. It keeps each version of the file that it is run on.
const COMMAND = `cat src/lib.rs >> ../seen; echo ==== >> ../seen; printf 'TAP version 13\\nok 1 a\\n1..1\\n' > report.tap`;
const crate = (code, tests) => `#[cfg(test)]
#[macro_use]
mod macros;

pub mod sums {
    pub fn double(n: u8) -> u8 { n * ${code} }

    /// Checks it.
    #[test]
    fn inner() { assert_eq!(double(1), ${tests}); }
}

#[cfg(test)]
mod tests {
    #[test]
    fn outer() { assert_eq!(sums::double(1), ${tests}); }
}
`;

test("the tests in a source file are run on the other side's code, each in its own module", async () => {
  const base = { [POLICY]: `command: ${JSON.stringify(COMMAND)}\nreport: report.tap\n`, '.gitignore': 'report.tap\n' };
  const project = Project.create({ ...base, 'src/lib.rs': crate(2, 2) }).branch({ 'src/lib.rs': crate(3, 3) });
  await project.run('--base', 'main', '--fixes', 'a');
  const bare = (text) => text.replace(/\/\/\/.*|\s/g, '');
  expect(bare(project.read('../seen')).split('====')).toEqual(
    expect.arrayContaining([bare(crate(3, 2)), bare(crate(2, 3))]),
  );
});
