/// Makes a class a persistent model. Its stored properties are saved, unless marked `@Transient`.
///
/// A class that inherits from a model is marked too, and listed in the schema.
@attached(
  member, conformances: _ModelRoot, names: named(_$state), named(_modelType), named(_$modelType),
  named(_keyPaths), named(_equals),
  named(init))
@attached(memberAttribute)
// The inherited ones are named too: an `inverse:` key path can look a class up before they are implied.
@attached(extension, conformances: PersistentModel, Observable, _ModelRoot, _RelationshipValue)
public macro Model() = #externalMacro(module: "QuireMacros", type: "ModelMacro")

/// Sets the options of a persisted value.
@attached(peer)
public macro Attribute(
  _ options: Schema.Attribute.Option..., originalName: String? = nil, hashModifier: String? = nil
) = #externalMacro(module: "QuireMacros", type: "ModelMarkerMacro")

/// Sets the options of a property that holds other models.
@attached(peer)
public macro Relationship(
  _ options: Schema.Relationship.Option..., deleteRule: Schema.Relationship.DeleteRule = .nullify,
  minimumModelCount: Int? = 0, maximumModelCount: Int? = 0, originalName: String? = nil,
  inverse: AnyKeyPath? = nil, hashModifier: String? = nil
) = #externalMacro(module: "QuireMacros", type: "ModelMarkerMacro")

/// Keeps a property out of the store.
@attached(peer)
public macro Transient() = #externalMacro(module: "QuireMacros", type: "ModelMarkerMacro")

/// Declares unique keys, each of one or more properties.
@freestanding(declaration)
public macro Unique<T: PersistentModel>(_ constraints: [PartialKeyPath<T>]...) =
  #externalMacro(module: "QuireMacros", type: "ModelMarkerMacro")

/// Declares indexes, each of one or more properties.
@freestanding(declaration)
public macro Index<T: PersistentModel>(_ indices: [PartialKeyPath<T>]...) =
  #externalMacro(module: "QuireMacros", type: "ModelMarkerMacro")

/// Declares indexes by kind.
@freestanding(declaration)
public macro Index<T: PersistentModel>(_ indices: Schema.Index<T>.Types<T>...) =
  #externalMacro(module: "QuireMacros", type: "ModelMarkerMacro")

/// Gives an actor a context of its own, and an executor that keeps its work off the main thread.
@attached(member, names: named(modelExecutor), named(modelContainer), named(init))
@attached(extension, conformances: ModelActor)
public macro ModelActor() = #externalMacro(module: "QuireMacros", type: "ModelActorMacro")

@attached(accessor, names: named(get), named(set), named(_modify))
@attached(peer, names: prefixed(_))
public macro _Persisted(_ slot: Int) = #externalMacro(module: "QuireMacros", type: "PersistedMacro")

@attached(accessor, names: named(init), named(get), named(set), named(_modify))
@attached(peer, names: prefixed(_))
public macro _PersistedWithInitAccessor(_ slot: Int) =
  #externalMacro(module: "QuireMacros", type: "PersistedMacro")

@attached(body)
public macro _SettingInverses() =
  #externalMacro(module: "QuireMacros", type: "SettingInversesMacro")
