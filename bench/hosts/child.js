// The Node process in which cases run. An error ends it, with the stack on stderr.
process.on('message', async ({ file, name, argument }) => {
  const module = await import(`../${file}`);
  process.send(await module[name](argument));
});
