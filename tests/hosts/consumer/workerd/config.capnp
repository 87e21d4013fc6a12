using Workerd = import "/workerd/workerd.capnp";

# No socket is opened: `workerd test` calls the worker's `test` handler.
const config :Workerd.Config = (
  services = [(
    name = "main",
    worker = (
      compatibilityDate = "2025-01-01",
      modules = [
        (name = "worker.js", esModule = embed "out/worker.js"),
        (name = "demifloat.wasm", wasm = embed "out/demifloat.wasm"),
      ],
    ),
  )],
);
