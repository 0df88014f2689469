/// A wish to see the view with an identifier. The first container that has the view takes it.
@MainActor
package final class ScrollRequest {
  package let id: AnyHashable
  package let anchor: UnitPoint?
  package var isPending: Bool = true

  fileprivate init(id: AnyHashable, anchor: UnitPoint?) {
    self.id = id
    self.anchor = anchor
  }
}

extension EnvironmentValues {
  @Entry fileprivate var latestScrollRequest: ScrollRequest? = nil
}

extension Element {
  /// The pending request to scroll to this element.
  package var scrollRequest: ScrollRequest? {
    environment.latestScrollRequest.flatMap { $0.isPending && hasID($0.id) ? $0 : nil }
  }

  /// Takes the pending request to scroll to a line of this list, if there is one.
  package func takeRequestedLine() -> Int? {
    guard case .list(let content) = kind,
      let request: ScrollRequest = environment.latestScrollRequest,
      request.isPending, let position: Int = content.position(ofID: request.id)
    else { return nil }
    request.isPending = false
    return position
  }

  /// The identifier that `id` or a `ForEach` has given the element.
  package var scrollID: AnyHashable? {
    decoration { if case .id(let id) = $0 { id } else { nil } } ?? origin?.tag
  }

  package func hasID(_ id: AnyHashable) -> Bool {
    origin?.tag == id || decorations.contains { if case .id(id) = $0 { true } else { false } }
  }
}

/// Scrolls the lists and scroll views in a ``ScrollViewReader``.
public struct ScrollViewProxy {
  @Binding fileprivate var request: ScrollRequest?

  /// Brings on show the view with this `id`, or the row with this identifier.
  @MainActor @preconcurrency public func scrollTo(_ id: some Hashable, anchor: UnitPoint? = nil) {
    request = ScrollRequest(id: id, anchor: anchor)
  }
}

/// Gives its content a way to scroll.
public struct ScrollViewReader<Content: View>: View {
  public var content: (ScrollViewProxy) -> Content
  @State private var request: ScrollRequest?

  public init(@ViewBuilder content: @escaping (ScrollViewProxy) -> Content) {
    self.content = content
  }

  public var body: some View {
    content(ScrollViewProxy(request: $request)).environment(\.latestScrollRequest, request)
  }
}
