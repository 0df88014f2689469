import Glibc

/// Hands the compiler's connection to the executable that the `CompileMacros` plug-in built.
@main
enum Launcher {
  static func main() {
    execv(compiledMacros, CommandLine.unsafeArgv)
    perror("Cannot run \(compiledMacros); run 'swift package clean' and build again")
    exit(EXIT_FAILURE)
  }
}
