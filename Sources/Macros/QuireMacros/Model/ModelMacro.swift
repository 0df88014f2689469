import SwiftSyntax
import SwiftSyntaxBuilder
import SwiftSyntaxMacros

/// `@Model`. It adds the engine's state, a description of the class and an initialiser for loading,
/// and hands each persisted `var` to `PersistedMacro`.
enum ModelMacro: MemberMacro, MemberAttributeMacro, ExtensionMacro {
  static func expansion(
    of node: AttributeSyntax, providingMembersOf declaration: some DeclGroupSyntax,
    conformingTo protocols: [TypeSyntax], in context: some MacroExpansionContext
  ) throws -> [DeclSyntax] {
    let diagnostics: ModelDiagnostics = ModelDiagnostics(context: context)
    guard let model = ModelClass(declaration) else {
      return diagnostics.rejectNonClass(declaration, at: node)
    }
    guard diagnostics.check(model, isSubclass: protocols.isEmpty) else { return [] }

    let constants: [String] = model.constants.filter { $0.binding.initializer == nil }.map(\.name)
    let assignments: String = statements(for: model.declaration.memberBlock.members) { member in
      guard let property = member.as(VariableDeclSyntax.self).flatMap(StoredProperty.init),
        constants.contains(property.name)
      else { return nil }
      return "self.\(property.identifier) = try constants.read(\(model.slot(of: property)))"
    }
    let description: String = statements(for: model.declaration.memberBlock.members) {
      describe($0, in: model)
    }
    return [
      "private nonisolated(unsafe) final var _$state: QuireData._ModelState = QuireData._ModelState()",
      """
      public nonisolated static let _modelType: QuireData._ModelType = QuireData._ModelType(
        \(literal: model.name.text.filter { $0 != "`" }), \(raw: model.isOnMainActor ? "onMainActor: " : ""){
        (_model: inout QuireData._ModelDeclaration<\(model.name)>) in
        _model.identifier(\\\(model.name).persistentModelID)
        _model.identifier(\\\(model.name).id)
        \(raw: description)
      })
      """,
      """
      public nonisolated required init(_loading constants: QuireData._ConstantReader) throws {
        \(raw: assignments)
      }
      """,
    ] + (model.declaresEquality ? [equalityBridge(for: model)] : [])
  }

  static func expansion(
    of node: AttributeSyntax, attachedTo declaration: some DeclGroupSyntax,
    providingAttributesFor member: some DeclSyntaxProtocol, in context: some MacroExpansionContext
  ) throws -> [AttributeSyntax] {
    guard let model = ModelClass(declaration), model.declaration.genericParameterClause == nil
    else { return [] }
    if let initializer = member.as(InitializerDeclSyntax.self) {
      let isEarly: Bool =
        !initializer.modifiers.contains(.convenience) && model.assignsLinksEarly(in: initializer)
      return isEarly ? ["@_SettingInverses"] : []
    }
    guard let property = member.as(VariableDeclSyntax.self).flatMap(StoredProperty.init),
      !property.isConstant
    else { return [] }
    let macro: String = model.constants.isEmpty ? "_Persisted" : "_PersistedBesideConstants"
    return ["@\(raw: macro)(\(literal: model.slot(of: property)))"]
  }

  static func expansion(
    of node: AttributeSyntax, attachedTo declaration: some DeclGroupSyntax,
    providingExtensionsOf type: some TypeSyntaxProtocol, conformingTo protocols: [TypeSyntax],
    in context: some MacroExpansionContext
  ) throws -> [ExtensionDeclSyntax] {
    guard ModelClass(declaration)?.declaration.genericParameterClause == nil,
      declaration.is(ClassDeclSyntax.self)
    else { return [] }
    let availability: String = declaration.attributes.filter {
      $0.words.dropFirst().first == "available"
    }.trimmedDescription
    return try protocols.map { conformance in
      try ExtensionDeclSyntax(
        "\(raw: availability) extension \(type.trimmed): nonisolated QuireData.\(raw: conformance.words.last ?? "") {}"
      )
    }
  }

  /// When a macro adds `Equatable`, the compiler finds the class's own `==` twice and takes neither.
  private static func equalityBridge(for model: ModelClass) -> DeclSyntax {
    """
    @_implements(Swift.Equatable, ==(_:_:))
    public nonisolated static func _equals(_ lhs: \(model.name), _ rhs: \(model.name)) -> Swift.Bool { lhs == rhs }
    """
  }

  private static func describe(_ member: DeclSyntax, in model: ModelClass) -> String? {
    if let macro = member.as(MacroExpansionDeclSyntax.self),
      ["Unique", "Index"].contains(macro.macroName.text)
    {
      return "_model.\(macro.macroName.text.lowercased())(\(macro.arguments.trimmed))"
    }
    guard let property = member.as(VariableDeclSyntax.self).flatMap(StoredProperty.init) else {
      return nil
    }
    let keyPath: String = "\\\(model.name).\(property.identifier)"
    let start: String = "\(model.slot(of: property)), \"\(property.name)\", \(keyPath)"
    let rawValue: String =
      property.isPlainValue ? "nil" : "QuireData._MemberProbe(\(keyPath)).rawValue"
    let end: String = "options: \(property.options), rawValue: \(rawValue)"
    return property.isConstant
      ? "_model.constant(\(start), \(end))"
      : "_model.variable(\(start), default: \(property.defaultValue.map { "{ \($0) }" } ?? "nil"), \(end))"
  }

  /// A statement for each member that has one, under the same `#if` as the member.
  private static func statements(
    for members: MemberBlockItemListSyntax, _ statement: (DeclSyntax) -> String?
  ) -> String {
    members.compactMap { member -> String? in
      guard let branches = member.decl.as(IfConfigDeclSyntax.self) else {
        return statement(member.decl)
      }
      let clauses: [String] = branches.clauses.map { clause in
        let body: String =
          clause.elements?.as(MemberBlockItemListSyntax.self).map { statements(for: $0, statement) }
          ?? ""
        return
          "\(clause.poundKeyword.text) \(clause.condition?.trimmedDescription ?? "")\n\(body)\n"
      }
      return clauses.joined() + "#endif"
    }
    .joined(separator: "\n")
  }
}

/// `@Attribute`, `@Relationship`, `@Transient`, `#Unique` and `#Index`, which `@Model` reads.
enum ModelMarkerMacro: PeerMacro, DeclarationMacro {
  static func expansion(
    of node: AttributeSyntax, providingPeersOf declaration: some DeclSyntaxProtocol,
    in context: some MacroExpansionContext
  ) -> [DeclSyntax] { [] }

  static func expansion(
    of node: some FreestandingMacroExpansionSyntax, in context: some MacroExpansionContext
  )
    -> [DeclSyntax]
  { [] }
}
