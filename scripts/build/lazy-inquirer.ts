/** Stands in for inquirer inside the bundled node-plop, and loads it at the first question. */
export default {
  async prompt(questions: never) {
    const { default: inquirer } = await import("inquirer");
    return inquirer.prompt(questions);
  },
};
