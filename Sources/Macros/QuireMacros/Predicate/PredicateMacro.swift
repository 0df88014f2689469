#if os(Linux)
  import Glibc
  import SwiftSyntax
  import SwiftSyntaxBuilder
  import SwiftSyntaxMacros

  enum PredicateMacro: FoundationMacroExtension {
    static let original: String = "16FoundationMacros14PredicateMacroV"
  }

  enum PredicateExpressionMacro: FoundationMacroExtension {
    static let original: String = "16FoundationMacros15ExpressionMacroV"
  }

  /// One of Foundation's own macros, taught `evaluate(_:)`, which it refuses on Linux.
  ///
  /// The call is disguised as a subscript, which the original accepts, and unmasked in its output.
  protocol FoundationMacroExtension: ExpressionMacro {
    /// The original's mangled name.
    static var original: String { get }
  }

  extension FoundationMacroExtension {
    static func expansion(
      of node: some FreestandingMacroExpansionSyntax, in context: some MacroExpansionContext
    )
      throws -> ExprSyntax
    {
      // This executable's library path leads to the toolchain's plug-ins.
      guard dlopen("libFoundationMacros.so", RTLD_NOW) != nil,
        let macro = _typeByName(original) as? any ExpressionMacro.Type
      else {
        throw MacroExpansionErrorMessage(
          "this toolchain lacks Foundation's macros; install one from swift.org")
      }
      guard node.words.contains("evaluate"),
        let masked = Masking().rewrite(node).as(MacroExpansionExprSyntax.self)
      else { return try macro.expansion(of: node, in: context) }
      return Unmasking().visit(try macro.expansion(of: masked, in: context))
    }
  }

  /// `other.evaluate(x)` becomes `other._evaluating[x]`.
  private final class Masking: SyntaxRewriter {
    static let mark: String = "_evaluating"

    override func visit(_ node: FunctionCallExprSyntax) -> ExprSyntax {
      guard let member = node.calledExpression.as(MemberAccessExprSyntax.self),
        let base = member.base,
        member.declName.baseName.text == "evaluate", node.arguments.count == 1,
        let argument = node.arguments.first
      else { return super.visit(node) }
      let marked: MemberAccessExprSyntax = MemberAccessExprSyntax(
        base: visit(base), name: .identifier(Self.mark))
      return ExprSyntax(
        SubscriptCallExprSyntax(
          calledExpression: marked,
          arguments: [LabeledExprSyntax(expression: visit(argument.expression))],
          trailingTrivia: node.trailingTrivia))
    }
  }

  /// `build_subscript(build_KeyPath(root: other, keyPath: \._evaluating), x)` becomes
  /// `build_evaluate(other, x)`.
  private final class Unmasking: SyntaxRewriter {
    override func visit(_ node: FunctionCallExprSyntax) -> ExprSyntax {
      guard node.calledExpression.words.last == "build_subscript",
        let member = node.arguments.first?.expression.as(FunctionCallExprSyntax.self),
        member.arguments.last?.expression.words.last == Masking.mark,
        let base = member.arguments.first?.expression,
        let argument = node.arguments.last?.expression
      else { return super.visit(node) }
      return
        "\(raw: node.leadingTrivia)PredicateExpressions.build_evaluate(\(visit(base).trimmed), \(visit(argument).trimmed))"
    }
  }
#endif
