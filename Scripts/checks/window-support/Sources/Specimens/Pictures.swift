import Charts
import SwiftUI
import UIKit

/// Draws a view, and takes the picture through both codecs. The second argument is a file for the PNG.
struct Pictures: View {
  @State private var pasted: String = ""

  var body: some View {
    let drawn: UIImage = drawn ?? UIImage()
    let small: UIImage? = drawn.jpegData(compressionQuality: 0.8).flatMap(UIImage.init)?
      .preparingThumbnail(of: CGSize(width: 100, height: 100))
    Text("\(Int(drawn.size.width)) at \(Int(drawn.scale)), then \(Int(small?.size.height ?? 0))")
      .onAppear { try? drawn.pngData()?.write(to: URL(filePath: CommandLine.arguments[2])) }
    HStack {
      card
      Image(uiImage: drawn)
    }
    small.map(Image.init(uiImage:))
    Text(bars(first: .red) == bars(first: .green) ? "One colour" : "Each bar has its colour")
    Text(blendsAsExpected ? "Layers blend" : "Layers cover")
    Button("Copy") { UIPasteboard.general.string = "süß" }
    TextField("Paste", text: $pasted)
  }

  private var drawn: UIImage? {
    let renderer = ImageRenderer(content: card)
    renderer.scale = 2
    return renderer.uiImage
  }

  private var blendsAsExpected: Bool {
    let (yellow, cyan) = (Color(red: 1, green: 1, blue: 0), Color(red: 0, green: 1, blue: 1))
    let green = Color(red: 0, green: 1, blue: 0)
    let views: [any View] = [
      green, yellow.overlay { cyan.blendMode(.multiply) }, yellow.colorMultiply(cyan),
      green.overlay { yellow.mask { Color.clear } },
    ]
    let pictures: [Data?] = views.map {
      ImageRenderer(content: AnyView($0).frame(width: 9, height: 9)).uiImage?.pngData()
    }
    return pictures.allSatisfy { $0 != nil && $0 == pictures[0] }
  }

  private func bars(first: Color) -> Data? {
    let chart = Chart([1, 2], id: \.self) {
      BarMark(x: .value("Bed", "\($0)"), y: .value("Kilos", $0)).foregroundStyle(
        $0 == 1 ? first : .blue)
    }
    return ImageRenderer(content: chart.frame(width: 100, height: 100)).uiImage?.jpegData(
      compressionQuality: 0.1)
  }

  private var card: some View {
    VStack {
      Label("Harvest", systemImage: "leaf.fill").font(.title)
        .foregroundStyle(.white).mask { Capsule() }
      Chart([3, 5, 4], id: \.self) { BarMark(x: .value("Bed", "\($0)"), y: .value("Kilos", $0)) }
    }
    .padding().frame(width: 300, height: 150)
    .background(AngularGradient(colors: [.orange, .yellow], center: .center))
  }
}
