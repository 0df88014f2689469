import SwiftSyntax
import SwiftSyntaxBuilder
import SwiftSyntaxMacros

/// Turns a property in an extension of `EnvironmentValues` into an environment value.
enum EntryMacro: AccessorMacro, PeerMacro {
  static func expansion(
    of node: AttributeSyntax, providingAccessorsOf declaration: some DeclSyntaxProtocol,
    in context: some MacroExpansionContext
  ) throws -> [AccessorDeclSyntax] {
    guard let binding: PatternBindingSyntax = binding(of: declaration) else {
      throw MacroExpansionErrorMessage("'@Entry' needs a 'var' that declares one property")
    }
    let isOptional: Bool = binding.typeAnnotation?.type.is(OptionalTypeSyntax.self) == true
    guard let value: ExprSyntax = binding.initializer?.value ?? (isOptional ? "nil" : nil) else {
      throw MacroExpansionErrorMessage("'@Entry' needs a default value: add '= value'")
    }
    return [
      "get { _entry(\(key(for: binding)).self, default: \(value.trimmed)) }",
      "set { _setEntry(\(key(for: binding)).self, to: newValue) }",
    ]
  }

  static func expansion(
    of node: AttributeSyntax, providingPeersOf declaration: some DeclSyntaxProtocol,
    in context: some MacroExpansionContext
  ) throws -> [DeclSyntax] {
    binding(of: declaration).map { ["private enum \(key(for: $0)) {}"] } ?? []
  }

  private static func binding(of declaration: some DeclSyntaxProtocol) -> PatternBindingSyntax? {
    guard let variable: VariableDeclSyntax = declaration.as(VariableDeclSyntax.self),
      variable.bindingSpecifier.tokenKind == .keyword(.var), variable.bindings.count == 1
    else { return nil }
    return variable.bindings.first
  }

  private static func key(for binding: PatternBindingSyntax) -> TokenSyntax {
    .identifier("__Key_" + binding.pattern.trimmedDescription.filter { $0 != "`" })
  }
}
