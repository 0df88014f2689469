import QuireViews

/// Keeps a view's array equal to all the models of its type.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query() = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's array equal to all the models of its type.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query(transaction: Transaction) =
  #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's array equal to all the models of its type.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query(animation: Animation) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's array equal to what `descriptor` fetches.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel>(
  _ descriptor: FetchDescriptor<Element>, transaction: Transaction? = nil
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's array equal to what `descriptor` fetches.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel>(
  _ descriptor: FetchDescriptor<Element>, animation: Animation
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's array equal to the models that match, sorted by descriptors.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel>(
  filter: Predicate<Element>? = nil, sort descriptors: [SortDescriptor<Element>] = [],
  transaction: Transaction? = nil
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's array equal to the models that match, sorted by descriptors.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel>(
  filter: Predicate<Element>? = nil, sort descriptors: [SortDescriptor<Element>] = [],
  animation: Animation
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's array equal to the models that match, sorted by a property.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel, Value: Comparable>(
  filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Value>,
  order: SortOrder = .forward, transaction: Transaction? = nil
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's array equal to the models that match, sorted by a property.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel, Value: Comparable>(
  filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Value>,
  order: SortOrder = .forward, animation: Animation
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's array equal to the models that match, sorted by an optional property.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel, Value: Comparable>(
  filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Value?>,
  order: SortOrder = .forward, transaction: Transaction? = nil
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's array equal to the models that match, sorted by an optional property.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel, Value: Comparable>(
  filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Value?>,
  order: SortOrder = .forward, animation: Animation
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's array equal to the models that match, sorted by a flag, false first.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel>(
  filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Bool>,
  order: SortOrder = .forward, transaction: Transaction? = nil
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's array equal to the models that match, sorted by a flag, false first.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel>(
  filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Bool>,
  order: SortOrder = .forward, animation: Animation
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's array sorted by a key path that is written without its root, as in `\.name`.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query(
  sort keyPath: KeyPath<_ModelOfProperty, _ModelOfProperty>, order: SortOrder = .forward,
  transaction: Transaction? = nil, animation: Animation? = nil
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Has every member, so that a key path gets as far as the expansion, which knows its real root.
/// A macro's arguments are checked without the property's type.
@dynamicMemberLookup
public struct _ModelOfProperty {
  public subscript(dynamicMember name: String) -> _ModelOfProperty { self }
}
