/// A key.
public struct KeyEquivalent: Hashable, ExpressibleByExtendedGraphemeClusterLiteral, Sendable {
  public static let `return`: Self = "\r"
  public static let escape: Self = "\u{1B}"
  public static let delete: Self = "\u{8}"
  public static let deleteForward: Self = "\u{7F}"
  public static let space: Self = " "
  public static let tab: Self = "\t"
  public static let upArrow: Self = "\u{F700}"
  public static let downArrow: Self = "\u{F701}"
  public static let leftArrow: Self = "\u{F702}"
  public static let rightArrow: Self = "\u{F703}"
  public static let home: Self = "\u{F729}"
  public static let end: Self = "\u{F72B}"
  public static let pageUp: Self = "\u{F72C}"
  public static let pageDown: Self = "\u{F72D}"

  public let character: Character

  public init(_ character: Character) { self.character = character }

  public init(extendedGraphemeClusterLiteral character: Character) { self.init(character) }
}

/// The keys that are held down. Command and Control are both Ctrl, and Option is Alt.
public struct EventModifiers: OptionSet, Hashable, Sendable {
  public static let shift: Self = Self(rawValue: 1)
  public static let command: Self = Self(rawValue: 2)
  public static let control: Self = .command
  public static let option: Self = Self(rawValue: 4)

  public let rawValue: Int

  public init(rawValue: Int) { self.rawValue = rawValue }
}

/// A key, and the keys held with it.
public struct KeyboardShortcut: Hashable, Sendable {
  public static let defaultAction: Self = Self(.return, modifiers: [])
  public static let cancelAction: Self = Self(.escape, modifiers: [])

  public let key: KeyEquivalent
  public let modifiers: EventModifiers

  public init(_ key: KeyEquivalent, modifiers: EventModifiers = .command) {
    self.key = KeyEquivalent(key.character.lowercased().first ?? key.character)
    self.modifiers = modifiers
  }
}

extension View {
  /// Runs an action when Delete is pressed and no control takes it.
  public func onDeleteCommand(perform action: (() -> Void)?) -> some View {
    onKey(.deleteForward, perform: action)
  }

  /// Runs an action when Escape is pressed and no control takes it.
  public func onExitCommand(perform action: (() -> Void)?) -> some View {
    onKey(.escape, perform: action)
  }

  private func onKey(_ key: KeyEquivalent, perform action: (() -> Void)?) -> some View {
    let item: MenuItem = MenuItem(
      title: "", content: .action { action?() }, isEnabled: action != nil,
      shortcut: KeyboardShortcut(key, modifiers: []))
    return EnvironmentReader { environment in
      attaching(.window { if environment.isOnShow { $0.keyCommands.append(item) } })
    }
  }

  /// Lets keys press a button.
  public func keyboardShortcut(_ shortcut: KeyboardShortcut?) -> some View {
    decorated(.shortcut(shortcut))
  }

  /// Lets keys press a button.
  public func keyboardShortcut(_ key: KeyEquivalent, modifiers: EventModifiers = .command)
    -> some View
  {
    keyboardShortcut(KeyboardShortcut(key, modifiers: modifiers))
  }
}

extension Element {
  /// What a key does in this window: a button or a menu item first, then the standard keys.
  package func command(for keys: KeyboardShortcut) -> (@MainActor () -> Void)? {
    guard case .window(let window) = kind else { return nil }
    let onShow: [Element] = descendantsAndRows
    let items: [MenuItem] = onShow.flatMap { element in
      switch element.kind {
      case .button, .control(.menu), .control(.toggle): MenuItem.items(for: element)
      default: [MenuItem]()
      }
    }
    let leaves: [MenuItem] = (items + window.keyCommands + window.menu).flatMap(\.leaves)
    if let item: MenuItem = leaves.first(where: { $0.shortcut == keys && $0.isEnabled }) {
      return item.perform
    }

    let undoManager: UndoManager? = onShow.lazy.compactMap(\.environment.undoManager).first
    switch keys {
    case KeyboardShortcut("z") where undoManager?.canUndo == true:
      return { undoManager?.undo() }
    case KeyboardShortcut("z", modifiers: [.command, .shift]) where undoManager?.canRedo == true,
      KeyboardShortcut("y") where undoManager?.canRedo == true:
      return { undoManager?.redo() }
    case KeyboardShortcut(.leftArrow, modifiers: .option):
      return pagesOnShow.compactMap(\.back).last?.perform
    case .defaultAction where window.role == .sheet:
      let confirming: Element? = onShow.first {
        $0.action != nil && ($0.placement.isSuggested || $0.action?.role == .confirm)
      }
      return confirming?.environment.isEnabled == true ? confirming?.action?.perform : nil
    case .cancelAction where window.role != .main && !window.isDismissDisabled:
      return window.close
    default:
      return nil
    }
  }

  /// Whether Return in a field goes on to the window, which it does unless there is an `onSubmit`.
  package var passesReturnOn: Bool { environment.submit == nil }

  /// ``descendants``, with those of the rows that lists have evaluated.
  package var descendantsAndRows: [Element] {
    descendants.flatMap { element in
      guard case .list(let list) = element.kind else { return [element] }
      return [element]
        + list.evaluatedPositions.flatMap {
          list.line(at: $0).elements.flatMap(\.descendantsAndRows)
        }
    }
  }
}
