import SwiftSyntax
import SwiftSyntaxBuilder
import SwiftSyntaxMacros

/// `@Model`. It adds the `ModelMembers`, and hands each persisted `var` to `PersistedMacro`.
enum ModelMacro: MemberMacro, MemberAttributeMacro, ExtensionMacro {
  static func expansion(
    of node: AttributeSyntax, providingMembersOf declaration: some DeclGroupSyntax,
    conformingTo protocols: [TypeSyntax], in context: some MacroExpansionContext
  ) throws -> [DeclSyntax] {
    let diagnostics: ModelDiagnostics = ModelDiagnostics(context: context)
    guard let model = ModelClass(declaration) else {
      return diagnostics.rejectNonClass(declaration, at: node)
    }
    guard diagnostics.check(model) else { return [] }
    // A subclass has the conformance already.
    return ModelMembers(model: model, isSubclass: protocols.isEmpty).declarations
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
    let macro: String = model.needsInitAccessors ? "_PersistedWithInitAccessor" : "_Persisted"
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
