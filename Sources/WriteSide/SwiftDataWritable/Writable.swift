import Foundation

/// Adds `$name`, a companion that inserts, deletes and edits, beside a `@Query` or a model property.
///
/// ```swift
/// @Writable(atomic: true) @Query(sort: \Note.title) private var notes: [Note]
///
/// Button("Add") { $notes.append(Note()) }
/// ```
///
/// - Parameters:
///   - autosave: Whether each mutation saves the context. It must be a literal.
///   - atomic: Whether each mutation is saved, and taken back if it fails. It must be a literal.
///   - throws: Whether mutations throw their failures, or only report them. It must be a literal.
@attached(peer, names: prefixed(`$`))
public macro Writable(autosave: Bool = false, atomic: Bool = false, throws: Bool = false) =
  #externalMacro(module: "QuireMacros", type: "WritableMacro")

/// Adds a companion whose mutations run inside your own function.
///
/// - Parameter transaction: Anything that can be called with the context, the model or affected
///   models, and the mutation. It runs in place of the save when `autosave` or `atomic` is true.
@attached(peer, names: prefixed(`$`))
public macro Writable<Function>(
  autosave: Bool = false, atomic: Bool = false, throws: Bool = false, transaction: Function
) = #externalMacro(module: "QuireMacros", type: "WritableMacro")

/// Adds a companion that can also reorder a query.
///
/// ```swift
/// @Writable(atomic: true, mutableBy: \Note.rank, keys: .spaced)
/// @Query(sort: \Note.rank) private var notes: [Note]
///
/// ForEach(notes) { Text($0.title) }.onMove(perform: $notes.move)
/// ```
///
/// - Parameters:
///   - mutableBy: The stored property that the query sorts by.
///   - order: The direction of that sort. Give it if the view's initialiser makes the query.
///   - keys: How keys are chosen.
@attached(peer, names: prefixed(`$`))
public macro Writable<Model, Key: Comparable>(
  autosave: Bool = false, atomic: Bool = false, throws: Bool = false,
  mutableBy: WritableKeyPath<Model, Key>, order: SortOrder? = nil, keys: KeySpacing = .compact
) = #externalMacro(module: "QuireMacros", type: "WritableMacro")

/// Adds a companion that can reorder a query, and whose mutations run inside your own function.
@attached(peer, names: prefixed(`$`))
public macro Writable<Model, Key: Comparable, Function>(
  autosave: Bool = false, atomic: Bool = false, throws: Bool = false, transaction: Function,
  mutableBy: WritableKeyPath<Model, Key>, order: SortOrder? = nil, keys: KeySpacing = .compact
) = #externalMacro(module: "QuireMacros", type: "WritableMacro")

/// Adds a companion that can reorder a query, and whose mutations run inside your own function.
@attached(peer, names: prefixed(`$`))
public macro Writable<Model, Key: Comparable, Function>(
  autosave: Bool = false, atomic: Bool = false, throws: Bool = false,
  mutableBy: WritableKeyPath<Model, Key>, transaction: Function, order: SortOrder? = nil,
  keys: KeySpacing = .compact
) = #externalMacro(module: "QuireMacros", type: "WritableMacro")
