/// Items for the app's main menu. They are views here, so one builder serves both.
public protocol Commands: View {}

/// Builds items for the app's main menu.
public typealias CommandsBuilder = ViewBuilder

extension TupleView: Commands {}
extension _ConditionalContent: Commands {}
extension EmptyView: Commands {}

/// A place in the menu bar of macOS. Linux has one menu, with groups in the order declared.
public enum CommandGroupPlacement: Sendable {
  case appInfo, appSettings, newItem, saveItem, importExport, printItem, undoRedo, pasteboard
  case textEditing, textFormatting, toolbar, sidebar, windowArrangement, help
}

/// A section of the main menu.
public struct CommandGroup<Content: View>: Commands {
  private let content: Content

  public init(after group: CommandGroupPlacement, @ViewBuilder addition: () -> Content) {
    content = addition()
  }

  public init(before group: CommandGroupPlacement, @ViewBuilder addition: () -> Content) {
    content = addition()
  }

  public init(replacing group: CommandGroupPlacement, @ViewBuilder addition: () -> Content) {
    content = addition()
  }

  public var body: some View { Section { content } }
}

/// A submenu of the main menu.
public struct CommandMenu<Content: View>: Commands {
  private let name: String
  private let content: Content

  public init(_ name: String, @ViewBuilder content: () -> Content) {
    self.name = name
    self.content = content()
  }

  public var body: some View { Menu(name) { content } }
}

/// The items that macOS has for a sidebar. A Linux menu has none.
public struct SidebarCommands: Commands {
  public init() {}

  public var body: some View { EmptyView() }
}

/// The items that macOS has for a toolbar. A Linux menu has none.
public struct ToolbarCommands: Commands {
  public init() {}

  public var body: some View { EmptyView() }
}

extension Scene {
  /// Adds items to the app's main menu.
  public func commands(@ViewBuilder content: () -> some Commands) -> some Scene {
    modifyingContent { scene in
      scene.changingOutput(with: content()) {
        $0.attachments.append(.commands(MenuItem.items(in: $1.children)))
      }
    }
  }
}
