/// Does nothing, since a desktop does not vibrate.
@MainActor @preconcurrency
open class UIFeedbackGenerator {
  public nonisolated init() {}

  public nonisolated func prepare() {}
}

/// Does nothing.
public final class UIImpactFeedbackGenerator: UIFeedbackGenerator {
  /// How hard the impact is.
  public enum FeedbackStyle: Int, Sendable { case light, medium, heavy, soft, rigid }

  public nonisolated convenience init(style: FeedbackStyle) { self.init() }

  public nonisolated func impactOccurred() {}

  public nonisolated func impactOccurred(intensity: CGFloat) {}
}

/// Does nothing.
public final class UINotificationFeedbackGenerator: UIFeedbackGenerator {
  /// How something has turned out.
  public enum FeedbackType: Int, Sendable { case success, warning, error }

  public nonisolated func notificationOccurred(_ type: FeedbackType) {}
}

/// Does nothing.
public final class UISelectionFeedbackGenerator: UIFeedbackGenerator {
  public nonisolated func selectionChanged() {}
}
