import SwiftSyntax
import SwiftSyntaxBuilder
import SwiftSyntaxMacros

/// `@ModelActor`.
enum ModelActorMacro: MemberMacro, ExtensionMacro {
  static func expansion(
    of node: AttributeSyntax, providingMembersOf declaration: some DeclGroupSyntax,
    conformingTo protocols: [TypeSyntax], in context: some MacroExpansionContext
  ) throws -> [DeclSyntax] {
    guard declaration.is(ActorDeclSyntax.self) else {
      throw MacroExpansionErrorMessage("'@ModelActor' needs an actor")
    }
    let hasOwnInitializer: Bool = declaration.memberBlock.members.contains { member in
      member.decl.as(InitializerDeclSyntax.self)?.signature.parameterClause.parameters.map(
        \.firstName.text)
        == ["modelContainer"]
    }
    let initializer: DeclSyntax = """
      public init(modelContainer: QuireData.ModelContainer) {
        self.modelExecutor = QuireData.DefaultSerialModelExecutor(modelContext: QuireData.ModelContext(modelContainer))
        self.modelContainer = modelContainer
      }
      """
    return [
      "public nonisolated let modelExecutor: any QuireData.ModelExecutor",
      "public nonisolated let modelContainer: QuireData.ModelContainer",
    ] + (hasOwnInitializer ? [] : [initializer])
  }

  static func expansion(
    of node: AttributeSyntax, attachedTo declaration: some DeclGroupSyntax,
    providingExtensionsOf type: some TypeSyntaxProtocol, conformingTo protocols: [TypeSyntax],
    in context: some MacroExpansionContext
  ) throws -> [ExtensionDeclSyntax] {
    guard declaration.is(ActorDeclSyntax.self), !protocols.isEmpty else { return [] }
    return [try ExtensionDeclSyntax("extension \(type.trimmed): QuireData.ModelActor {}")]
  }
}
