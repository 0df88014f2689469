import SwiftDiagnostics
import SwiftSyntax
import SwiftSyntaxBuilder
import SwiftSyntaxMacros

/// The instance property, with a written type, that `@Writable` or `@Query` is attached to.
struct AttachedProperty {
  let declaration: VariableDeclSyntax
  let name: TokenSyntax
  let type: TypeSyntax

  /// The name without back quotes, ready for a prefix.
  var bareName: String { name.text.filter { $0 != "`" } }

  init(
    _ declaration: some DeclSyntaxProtocol, for macro: AttributeSyntax,
    in context: some MacroExpansionContext
  ) throws {
    guard let variable = declaration.as(VariableDeclSyntax.self),
      let binding = variable.bindings.first,
      let pattern = binding.pattern.as(IdentifierPatternSyntax.self),
      let owner = context.lexicalContext.first,
      [.structDecl, .classDecl, .actorDecl].contains(owner.kind),
      !variable.modifiers.contains(.static), !variable.modifiers.contains(.class)
    else {
      throw macro.refusal(
        "'@\(macro.simpleName)' needs an instance property in the body of a view or other type",
        fixIt: macro.removal)
    }
    guard let annotation = binding.typeAnnotation else {
      // `Book(…)` most likely makes a `Book`.
      let callee: ExprSyntax? =
        binding.initializer?.value.as(FunctionCallExprSyntax.self)?.calledExpression.trimmed
      let guess: String? = callee.map(\.description).flatMap {
        $0.split(separator: ".").last?.first?.isLowercase == false ? $0 : nil
      }
      throw pattern.refusal(
        "'@\(macro.simpleName)' needs the property's type to be written out",
        fixIt: pattern.replacement(
          "Add a type annotation", with: "\(pattern.trimmed): \(guess ?? "<" + "#Type#>")"))
    }
    self.declaration = variable
    name = pattern.identifier.trimmed
    type = annotation.type
  }

  /// The first attribute that has one of `names`, with or without a module's name before it.
  func attribute(_ names: String...) -> AttributeSyntax? {
    names.lazy.compactMap(declaration.attributes.attribute(named:)).first
  }

  func notAnArray(_ reason: String) -> DiagnosticsError {
    let inner: TypeSyntax = type.optionalWrapped ?? type
    let element: TypeSyntax =
      inner.arrayElement ?? (inner.isCollection ? inner.soleArgument : nil) ?? inner
    let array: String = "[\(element.trimmed)]"
    return type.refusal(
      "\(reason), not '\(type.trimmed)'",
      fixIt: inner.is(DictionaryTypeSyntax.self)
        ? nil : type.replacement("Use '\(array)'", with: array))
  }
}

extension SyntaxProtocol {
  /// An error at this node.
  func refusal(_ message: String, fixIt: FixIt? = nil) -> DiagnosticsError {
    DiagnosticsError(diagnostics: [
      Diagnostic(
        node: self, message: MacroExpansionErrorMessage(message), fixIts: fixIt.map { [$0] } ?? [])
    ])
  }

  /// A fix-it that puts `text` in place of this node.
  func replacement(_ message: String, with text: String) -> FixIt {
    edit(message, positionAfterSkippingLeadingTrivia..<endPositionBeforeTrailingTrivia, to: text)
  }

  func edit(_ message: String, _ range: Range<AbsolutePosition>, to text: String) -> FixIt {
    FixIt(
      message: MacroExpansionFixItMessage(message),
      changes: [.replaceText(range: range, with: text, in: Syntax(self))])
  }
}

extension AttributeSyntax {
  var simpleName: String { attributeName.simpleName ?? "" }

  var argumentList: LabeledExprListSyntax { arguments?.as(LabeledExprListSyntax.self) ?? [] }

  /// A fix-it that deletes the attribute.
  var removal: FixIt {
    edit("Remove '@\(simpleName)'", positionAfterSkippingLeadingTrivia..<endPosition, to: "")
  }
}

extension TypeSyntax {
  /// `Array` for `Swift.Array<Int>`.
  var simpleName: String? {
    (self.as(IdentifierTypeSyntax.self)?.name ?? self.as(MemberTypeSyntax.self)?.name)?.text
  }

  private var arguments: [TypeSyntax] {
    let clause: GenericArgumentClauseSyntax? =
      self.as(IdentifierTypeSyntax.self)?.genericArgumentClause
      ?? self.as(MemberTypeSyntax.self)?.genericArgumentClause
    return clause?.arguments.compactMap { $0.argument.as(Self.self) } ?? []
  }

  var soleArgument: TypeSyntax? { arguments.count == 1 ? arguments[0] : nil }

  /// The model of a query's sections, whose type takes that and the title's.
  var sectionElement: TypeSyntax? { arguments.count == 2 && !isCollection ? arguments[0] : nil }

  var arrayElement: TypeSyntax? {
    self.as(ArrayTypeSyntax.self)?.element ?? (simpleName == "Array" ? soleArgument : nil)
  }

  var optionalWrapped: TypeSyntax? {
    self.as(OptionalTypeSyntax.self)?.wrappedType
      ?? self.as(ImplicitlyUnwrappedOptionalTypeSyntax.self)?.wrappedType
      ?? (simpleName == "Optional" ? soleArgument : nil)
  }

  /// Whether this is spelled as one of the standard library's collections.
  var isCollection: Bool {
    let isGeneric: Bool = trimmedDescription.last == ">"
    return self.is(ArrayTypeSyntax.self) || self.is(DictionaryTypeSyntax.self)
      || isGeneric
        && ["Array", "ArraySlice", "ContiguousArray", "Set", "Dictionary"].contains(simpleName)
  }
}
