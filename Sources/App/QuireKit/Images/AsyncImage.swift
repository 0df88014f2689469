import FoundationNetworking
import QuireViews

/// How far an ``AsyncImage`` has come.
public enum AsyncImagePhase: Sendable {
  case empty
  case success(Image)
  case failure(any Error)

  public var image: Image? { if case .success(let image) = self { image } else { nil } }

  public var error: (any Error)? { if case .failure(let error) = self { error } else { nil } }
}

/// A picture from a URL.
public struct AsyncImage<Content: View>: View {
  private let url: URL?
  private let scale: CGFloat
  private let content: (AsyncImagePhase) -> Content
  @State private var loaded: (url: URL, phase: AsyncImagePhase)?

  public init(
    url: URL?, scale: CGFloat = 1, transaction: Transaction = Transaction(),
    @ViewBuilder content: @escaping (AsyncImagePhase) -> Content
  ) {
    (self.url, self.scale, self.content) = (url, scale, content)
  }

  public init<Shown: View, Placeholder: View>(
    url: URL?, scale: CGFloat = 1, @ViewBuilder content: @escaping (Image) -> Shown,
    @ViewBuilder placeholder: @escaping () -> Placeholder
  ) where Content == _ConditionalContent<Shown, Placeholder> {
    self.init(url: url, scale: scale) { phase in
      if let image: Image = phase.image { content(image) } else { placeholder() }
    }
  }

  public init(url: URL?, scale: CGFloat = 1) where Content == _ConditionalContent<Image, Color> {
    self.init(url: url, scale: scale, content: { $0 }, placeholder: { Color.gray.opacity(0.2) })
  }

  public var body: some View {
    content(loaded.flatMap { $0.url == url ? $0.phase : nil } ?? .empty).task(id: url) {
      guard let url, loaded?.url != url, case let phase = await Self.load(url, scale: scale),
        !Task.isCancelled
      else { return }
      loaded = (url, phase)
    }
  }

  private static func load(_ url: URL, scale: CGFloat) async -> AsyncImagePhase {
    do {
      let data: Data =
        try await url.isFileURL ? Data(contentsOf: url) : URLSession.shared.data(from: url).0
      guard let picture: _Picture = _Picture(data, scale: scale) else {
        throw URLError(.cannotDecodeContentData)
      }
      return .success(picture.image)
    } catch {
      return .failure(error)
    }
  }
}
