import SwiftSyntaxMacros

#if os(Linux)
  @_spi(PluginMessage) import SwiftCompilerPluginMessageHandling

  /// The plug-in's entry point. The toolchain has no `SwiftCompilerPlugin` module to supply one.
  @main
  struct Plugin: PluginProvider {
    struct UnknownMacro: Error {
      let name: String
    }

    static func main() throws {
      let connection: StandardIOMessageConnection = try StandardIOMessageConnection()
      try CompilerPluginMessageListener(connection: connection, provider: Plugin()).main()
    }

    func resolveMacro(moduleName: String, typeName: String) throws -> any Macro.Type {
      // Every macro is an enum at the top level of this module.
      let mangledName: String = "11QuireMacros\(typeName.utf8.count)\(typeName)O"
      guard let macro = _typeByName(mangledName) as? any Macro.Type else {
        throw UnknownMacro(name: typeName)
      }
      return macro
    }
  }
#else
  import SwiftCompilerPlugin

  /// The plug-in's entry point. Apple's frameworks supply every macro but this one.
  @main
  struct Plugin: CompilerPlugin {
    let providingMacros: [any Macro.Type] = [WritableMacro.self]
  }
#endif
