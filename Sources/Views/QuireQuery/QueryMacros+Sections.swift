import QuireViews

// The property's type is `SectionedResults<Model, String>`.

/// Keeps a view's sections equal to what `descriptor` fetches.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel, Key: _SectionKeyValue>(
  _ descriptor: FetchDescriptor<Element>,
  transaction: Transaction? = nil, animation: Animation? = nil, sectionBy: KeyPath<Element, Key>
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's sections equal to the models that match, sorted by descriptors.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel, Key: _SectionKeyValue>(
  filter: Predicate<Element>? = nil, sort descriptors: [SortDescriptor<Element>] = [],
  transaction: Transaction? = nil, animation: Animation? = nil, sectionBy: KeyPath<Element, Key>
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's sections equal to the models that match, sorted by a property.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel, Value: Comparable, Key: _SectionKeyValue>(
  filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Value>,
  order: SortOrder = .forward,
  transaction: Transaction? = nil, animation: Animation? = nil, sectionBy: KeyPath<Element, Key>
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's sections equal to the models that match, sorted by an optional property.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel, Value: Comparable, Key: _SectionKeyValue>(
  filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Value?>,
  order: SortOrder = .forward,
  transaction: Transaction? = nil, animation: Animation? = nil, sectionBy: KeyPath<Element, Key>
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's sections equal to the models that match, sorted by a flag, false first.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel, Key: _SectionKeyValue>(
  filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Bool>,
  order: SortOrder = .forward,
  transaction: Transaction? = nil, animation: Animation? = nil, sectionBy: KeyPath<Element, Key>
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")

/// Keeps a view's sections by key paths that are written without their root, as in `\.name`.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query(
  sort keyPath: KeyPath<_ModelOfProperty, _ModelOfProperty>? = nil, order: SortOrder = .forward,
  transaction: Transaction? = nil, animation: Animation? = nil,
  sectionBy: KeyPath<_ModelOfProperty, _ModelOfProperty>
) = #externalMacro(module: "QuireMacros", type: "QueryMacro")
