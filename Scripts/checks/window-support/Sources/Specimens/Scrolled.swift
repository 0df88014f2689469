import SwiftUI

struct Scrolled: View {
  @State private var page: Int? = 2
  @State private var lines: Int = 40
  @State private var zoom: CGFloat = 1

  var body: some View {
    Text("At \(page ?? -1), zoom \(Int(zoom * 100))")
      .gesture(MagnifyGesture().onEnded { zoom *= $0.magnification })
    Button("Last") { page = 5 }
    ScrollView(.horizontal) {
      HStack(spacing: 0) {
        ForEach(0..<6) { Text("Page \($0)").frame(height: 100).containerRelativeFrame(.horizontal) }
      }
      .scrollTargetLayout()
    }
    .scrollTargetBehavior(.viewAligned).scrollPosition(id: $page)
    Button("More") { lines += 20 }
    ScrollView {
      LazyVStack(pinnedViews: .sectionHeaders) {
        Section("Lines") { ForEach(0..<lines, id: \.self) { Text("Line \($0)") } }
      }
    }
    .defaultScrollAnchor(.bottom)
  }
}
