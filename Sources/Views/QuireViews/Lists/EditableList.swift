/// The edits that a list makes to its collection by itself.
public struct EditActions: OptionSet, Sendable {
  public static let delete: Self = Self(rawValue: 1)
  public static let move: Self = Self(rawValue: 2)
  public static let all: Self = [.delete, .move]

  public let rawValue: Int

  public init(rawValue: Int) { self.rawValue = rawValue }
}

extension List where SelectionValue == Never, Content == AnyView {
  /// Makes a list that deletes and moves the elements of an array.
  public init<Element, ID: Hashable>(
    _ data: Binding<[Element]>, id: KeyPath<Element, ID>, editActions: EditActions,
    @ViewBuilder rowContent: @escaping (Binding<Element>) -> some View
  ) {
    self.init {
      AnyView(
        ForEach(data, id: id, content: rowContent)
          .onDelete(
            perform: editActions.contains(.delete)
              ? { data.wrappedValue.remove(atOffsets: $0) } : nil
          )
          .onMove(
            perform: editActions.contains(.move)
              ? { data.wrappedValue.move(fromOffsets: $0, toOffset: $1) } : nil))
    }
  }

  /// Makes a list that deletes and moves the elements of an array.
  public init<Element: Identifiable>(
    _ data: Binding<[Element]>, editActions: EditActions,
    @ViewBuilder rowContent: @escaping (Binding<Element>) -> some View
  ) {
    self.init(data, id: \.id, editActions: editActions, rowContent: rowContent)
  }
}
