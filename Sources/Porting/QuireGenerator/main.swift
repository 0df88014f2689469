import QuirePorting

PortError.exitOnFailure {
  try Generator(arguments: Array(CommandLine.arguments.dropFirst())).run()
}
