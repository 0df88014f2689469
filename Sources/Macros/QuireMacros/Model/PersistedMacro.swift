import SwiftSyntax
import SwiftSyntaxBuilder
import SwiftSyntaxMacros

/// Gives a persisted `var` its field, and accessors that go through the engine.
///
/// Where `self` is not whole until a `let` is set or `super.init` is called, the property also gets
/// an `init` accessor, which keeps its initial value where it is.
enum PersistedMacro: AccessorMacro, PeerMacro {
  static func expansion(
    of node: AttributeSyntax, providingAccessorsOf declaration: some DeclSyntaxProtocol,
    in context: some MacroExpansionContext
  ) throws -> [AccessorDeclSyntax] {
    guard let property = declaration.as(VariableDeclSyntax.self).flatMap(StoredProperty.init) else {
      return []
    }
    let field: TokenSyntax = property.field
    let slot: String = node.arguments?.trimmedDescription ?? ""
    let initializer: AccessorDeclSyntax = """
      @storageRestrictions(initializes: \(field))
      init(initialValue) { \(field) = \(property.maker("holding"))(initialValue, in: nil) }
      """
    return (node.hasInitAccessor ? [initializer] : []) + [
      "get { self.\(field).read(self, \(raw: slot)) }",
      "set { self.\(field).write(newValue, self, \(raw: slot)) }",
      """
      _modify {
        var value = self.\(field).take(self, \(raw: slot))
        defer { self.\(field).write(value, self, \(raw: slot)) }
        yield &value
      }
      """,
    ]
  }

  static func expansion(
    of node: AttributeSyntax, providingPeersOf declaration: some DeclSyntaxProtocol,
    in context: some MacroExpansionContext
  ) throws -> [DeclSyntax] {
    guard let property = declaration.as(VariableDeclSyntax.self).flatMap(StoredProperty.init),
      let model = context.lexicalContext.first?.as(ClassDeclSyntax.self)?.name.trimmed
    else { return [] }
    let value: ExprSyntax
    if let initial = property.defaultValue, !node.hasInitAccessor {
      value = "\(property.maker("holding"))(\(initial), in: \(model).self)"
    } else {
      let sample: ExprSyntax? = property.type.map { "QuireData._Field.unevaluated((\($0)).self)" }
      value = "\(property.maker("empty"))(\(sample ?? property.defaultValue))"
    }
    // A model may restate `Sendable`, which needs `nonisolated(unsafe)`. Without `@safe`, each use of
    // the field would then draw a warning under strict memory safety.
    return ["@safe private nonisolated(unsafe) final var \(property.field) = \(value)"]
  }
}

/// Ends an initialiser by setting the inverses that it could not set as it went.
enum SettingInversesMacro: BodyMacro {
  static func expansion(
    of node: AttributeSyntax,
    providingBodyFor declaration: some DeclSyntaxProtocol & WithOptionalCodeBlockSyntax,
    in context: some MacroExpansionContext
  ) throws -> [CodeBlockItemSyntax] {
    Array(EarlyReturns().visit(declaration.body?.statements ?? [])) + ["\nself._setInverses()"]
  }

  private final class EarlyReturns: SyntaxRewriter {
    override func visit(_ node: ReturnStmtSyntax) -> StmtSyntax {
      guard node.expression == nil else { return StmtSyntax(node) }
      return
        "\(raw: node.leadingTrivia)do { self._setInverses(); return }\(raw: node.trailingTrivia)"
    }

    // A return in these leaves them, not the initialiser.
    override func visit(_ node: ClosureExprSyntax) -> ExprSyntax { ExprSyntax(node) }
    override func visit(_ node: FunctionDeclSyntax) -> DeclSyntax { DeclSyntax(node) }
    override func visit(_ node: AccessorBlockSyntax) -> AccessorBlockSyntax { node }
    override func visit(_ node: MemberBlockSyntax) -> MemberBlockSyntax { node }
  }
}

extension AttributeSyntax {
  fileprivate var hasInitAccessor: Bool {
    attributeName.trimmedDescription == "_PersistedWithInitAccessor"
  }
}

extension StoredProperty {
  fileprivate var field: TokenSyntax { .identifier("_" + name) }

  fileprivate func maker(_ verb: String) -> ExprSyntax {
    "QuireData._Field.\(raw: verb)\(raw: isTransformable ? "Transformable" : "")"
  }
}
