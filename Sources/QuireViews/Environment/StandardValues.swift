extension EnvironmentValues {
  private enum UndoManagerKey: EnvironmentKey {
    static var defaultValue: UndoManager? { nil }
  }

  private enum IsEnabledKey: EnvironmentKey {
    static var defaultValue: Bool { true }
  }

  private enum IsOnShowKey: EnvironmentKey {
    static var defaultValue: Bool { true }
  }

  /// The undo manager that the undo and redo keys reach.
  public var undoManager: UndoManager? {
    get { self[UndoManagerKey.self] }
    set { self[UndoManagerKey.self] = newValue }
  }

  /// Whether controls take input.
  public var isEnabled: Bool {
    get { self[IsEnabledKey.self] }
    set { self[IsEnabledKey.self] = newValue }
  }

  /// False in a covered page or an unselected tab, whose views keep their state out of sight.
  var isOnShow: Bool {
    get { self[IsOnShowKey.self] }
    set { self[IsOnShowKey.self] = newValue }
  }
}

extension View {
  /// Stops the controls in this view from taking input.
  public func disabled(_ disabled: Bool) -> some View {
    transformEnvironment(\.isEnabled) { $0 = $0 && !disabled }
  }
}
