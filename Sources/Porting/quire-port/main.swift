import QuirePorting

PortError.exitOnFailure {
  print(try PortCommand(arguments: Array(CommandLine.arguments.dropFirst())).run())
}
