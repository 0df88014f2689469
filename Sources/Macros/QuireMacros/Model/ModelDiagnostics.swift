import SwiftDiagnostics
import SwiftSyntax
import SwiftSyntaxBuilder
import SwiftSyntaxMacros

/// Says what `@Model` cannot do with a declaration, and how to mend it.
struct ModelDiagnostics {
  let context: any MacroExpansionContext

  func rejectNonClass(_ declaration: some DeclGroupSyntax, at attribute: AttributeSyntax)
    -> [DeclSyntax]
  {
    let keyword: TokenSyntax? =
      declaration.as(StructDeclSyntax.self)?.structKeyword
      ?? declaration.as(ActorDeclSyntax.self)?.actorKeyword
    error(
      "'@Model' needs a class, since a context tracks models by identity",
      at: keyword.map(Syntax.init) ?? Syntax(attribute),
      fix: keyword.map { replace($0, with: .class) })
    return []
  }

  /// Returns whether the class can be expanded at all.
  func check(_ model: ModelClass) -> Bool {
    if let generics = model.declaration.genericParameterClause {
      error(
        "a model cannot be generic, since it has one table; give its properties concrete types",
        at: generics)
      return false
    }
    if model.designatedInitializers.isEmpty {
      error(
        "'@Model' needs an initialiser in the class", at: model.declaration.name,
        fix: addInitializer(to: model))
    }
    for variable in model.members.compactMap({ $0.as(VariableDeclSyntax.self) })
    where variable.isStoredInstanceProperty {
      check(variable)
    }
    for initializer in model.designatedInitializers { check(initializer, in: model) }
    return true
  }

  private func check(_ variable: VariableDeclSyntax) {
    guard let binding = variable.bindings.first else { return }
    let name: String = binding.pattern.trimmedDescription
    let isLet: Bool = variable.bindingSpecifier.tokenKind == .keyword(.let)
    if variable.attributes.attribute(named: "Transient") != nil {
      let type: String = binding.typeAnnotation?.type.trimmedDescription ?? ""
      let isOptional: Bool =
        !isLet && (type.hasSuffix("?") || type.hasSuffix("!") || type.hasPrefix("Optional<"))
      guard binding.initializer == nil, !isOptional, variable.attributes.count == 1 else { return }
      error(
        "'\(name)' needs a default value, which it takes when a model is loaded",
        at: binding.pattern)
    } else if variable.modifiers.contains(.lazy) {
      let marked: VariableDeclSyntax = variable.with(\.leadingTrivia, []).with(
        \.attributes, [.attribute("@Transient ")] + variable.attributes
      ).with(\.leadingTrivia, variable.leadingTrivia)
      error(
        "a lazy property cannot be persisted", at: binding.pattern,
        fix: .replace(
          message: MacroExpansionFixItMessage("Mark it '@Transient'"), oldNode: variable,
          newNode: marked))
    } else if variable.bindings.count > 1 || !binding.pattern.is(IdentifierPatternSyntax.self) {
      error("declare each persisted property on its own", at: variable.bindingSpecifier)
    } else {
      for observer in binding.observers {
        warn(
          "'\(observer.accessorSpecifier.text)' never runs on a persisted property; use a computed property or a method",
          at: observer.accessorSpecifier)
      }
    }
  }

  /// Fields have placeholders, so the compiler would not notice a property that is left unset.
  private func check(_ initializer: InitializerDeclSyntax, in model: ModelClass) {
    guard let body = initializer.body, case let words = Set(body.words),
      words.isDisjoint(with: ["fatalError", "preconditionFailure"]),
      body.statements.last?.item.is(ThrowStmtSyntax.self) != true
    else { return }
    for property in model.properties where !property.isConstant && property.defaultValue == nil {
      // One under #if may not exist in this build, and an array of models starts empty.
      guard !words.contains(property.name),
        property.declaration.parent?.parent?.parent?.is(MemberBlockSyntax.self) == true,
        property.declaration.attributes.attribute(named: "Relationship") == nil
      else { continue }
      warn(
        "this initialiser does not set '\(property.name)', which has no default value",
        at: initializer.initKeyword)
    }
  }

  private func addInitializer(to model: ModelClass) -> FixIt {
    let required: [StoredProperty] = model.properties.filter { $0.defaultValue == nil }
    let parameters: String = required.map { "\($0.identifier): \($0.type?.description ?? "")" }
      .joined(separator: ", ")
    let body: String = required.map { "\n    self.\($0.identifier) = \($0.identifier)" }.joined()
    let members: MemberBlockItemListSyntax = model.declaration.memberBlock.members
    let initializer: DeclSyntax = "\n\n  init(\(raw: parameters)) {\(raw: body)\n  }"
    return .replace(
      message: MacroExpansionFixItMessage("Add an initialiser"), oldNode: members,
      newNode: members + [MemberBlockItemSyntax(decl: initializer)])
  }

  private func replace(_ token: TokenSyntax, with keyword: Keyword) -> FixIt {
    let new: TokenSyntax = token.with(\.tokenKind, .keyword(keyword))
    return .replace(
      message: MacroExpansionFixItMessage("Use '\(new.text)'"), oldNode: token, newNode: new)
  }

  private func error(_ message: String, at node: some SyntaxProtocol, fix: FixIt? = nil) {
    context.diagnose(
      Diagnostic(
        node: node, message: MacroExpansionErrorMessage(message), fixIts: fix.map { [$0] } ?? []))
  }

  private func warn(_ message: String, at node: some SyntaxProtocol) {
    context.diagnose(Diagnostic(node: node, message: MacroExpansionWarningMessage(message)))
  }
}
