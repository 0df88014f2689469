import QuireViews
import SwiftUI
import Testing

@MainActor struct ColorTests {
  private let light = EnvironmentValues()
  private let dark = {
    var environment = EnvironmentValues()
    environment.colorScheme = ColorScheme.dark
    return environment
  }()

  private func brightness(_ color: Color, in environment: EnvironmentValues) -> Float {
    let value: Color.Resolved = color.resolve(in: environment)
    return (value.red + value.green + value.blue) / 3
  }

  private func hue(_ color: Color, in environment: EnvironmentValues) -> Float {
    let value = color.resolve(in: environment)
    let x = 2 * value.red - value.green - value.blue
    return atan2(Float(3).squareRoot() * (value.green - value.blue), x) * 180 / .pi
  }

  private func spread(of style: any ShapeStyle) -> [CGFloat] {
    switch style._paint(in: light).spread {
    case .linear(let start, let end): [start.x, start.y, end.x, end.y]
    case .radial(let center, let start, let end): [center.x, center.y, start, end]
    case .angular(let center, let start, let end): [center.x, center.y, start.degrees, end.degrees]
    case nil: []
    }
  }

  private func opacities(_ styles: any ShapeStyle...) -> [Float] {
    styles.map { $0._paint(in: light).color.opacity }
  }

  private func named(_ style: some ShapeStyle) -> any ShapeStyle { style }

  @Test func coloursAreMadeFromComponents() {
    check(Color(red: 1, green: 0.2, blue: 0, opacity: 0.5), \.fills, ["FF3300/50"])
    check(Color(white: 0.4), \.fills, ["666666"])
    check(Color(Color.Resolved(red: 0, green: 1, blue: 0)), \.fills, ["00FF00"])
    check(Color(hue: 0.5, saturation: 0.5, brightness: 0.8), \.fills, ["66CCCC"])
    check(Color.pureRed.mix(with: .pureBlue, by: 0.2), \.fills, ["CC0033"])
    let wheel = (0...6).map { hex(Color(hue: Double($0) / 6, saturation: 1, brightness: 1)) }
    #expect(wheel == ["FF0000", "FFFF00", "00FF00", "00FFFF", "0000FF", "FF00FF", "FF0000"])
    #expect(hex(Color.pureRed.opacity(0.5).opacity(0.5)) == "FF0000/25")
  }

  @Test func standardColoursHaveTheirHueAndAreLighterInTheDark() {
    let styles = [
      named(.red), named(.orange), named(.brown), named(.yellow), named(.green), named(.mint),
      named(.teal), named(.cyan), named(.blue), named(.indigo), named(.purple), named(.pink),
    ]
    let hues: [Float] = [0, 28, 28, 45, 145, 168, 190, 198, 213, 242, 288, 331]
    for (style, expected) in zip(styles, hues) {
      let color = style as? Color ?? .clear
      let errors = [light, dark].map {
        abs((hue(color, in: $0) - expected).remainder(dividingBy: 360))
      }
      #expect(errors.allSatisfy { $0 < 12 }, "\(expected)")
      #expect(brightness(color, in: dark) > brightness(color, in: light), "\(expected)")
    }
    let plain = [named(.white), named(.black), named(.clear), named(.gray)].map { hex($0) }
    #expect(plain == ["FFFFFF", "000000", "000000/0", "8E8D91"])
    #expect(hex(named(.accent)) == hex(Color.blue))
  }

  @Test func textAndBackgroundsSwapInTheDark() {
    check(Color.primary, \.fills, ["323232"])
    check(Color.primary.preferredColorScheme(.dark), \.fills, ["FFFFFF"])
    check(Color.secondary.environment(\.colorScheme, .dark), \.fills, ["FFFFFF/62"])
    let backgrounds: [UIColor] = [
      .systemBackground, .secondarySystemBackground, .tertiarySystemBackground,
      .systemGroupedBackground, .secondarySystemGroupedBackground, .tertiarySystemGroupedBackground,
      .windowBackgroundColor, .controlBackgroundColor, .textBackgroundColor,
    ]
    for color in backgrounds.map(Color.init(uiColor:)) {
      #expect(brightness(color, in: light) > 0.9)
      #expect(brightness(color, in: dark) < 0.25)
    }
  }

  @Test func systemGreysAndInksFadeInOrder() {
    let greys: [UIColor] = [
      .systemGray, .systemGray2, .systemGray3, .systemGray4, .systemGray5, .systemGray6,
    ]
    let levels = greys.map { brightness(Color($0), in: light) }
    #expect(levels == Set(levels).sorted())
    let inks: [NSColor] = [
      .quaternarySystemFill, .tertiarySystemFill, .secondarySystemFill, .systemFill,
      .tertiaryLabelColor,
      .secondaryLabelColor, .labelColor,
    ]
    let strengths = inks.map { Color(nsColor: $0).resolve(in: light).opacity }
    #expect(strengths == Set(strengths).sorted())
    check(Color(UIColor.placeholderText), \.fills, [hex(AnyShapeStyle.placeholder)])
    check(Color(NSColor.separatorColor), \.fills, [hex(AnyShapeStyle.separator)])
  }

  @Test func systemColoursAreTheStandardOnes() {
    let system: [UIColor] = [
      .systemRed, .systemOrange, .systemYellow, .systemGreen, .systemMint, .systemTeal, .systemCyan,
      .systemBlue, .systemIndigo, .systemPurple, .systemPink, .systemBrown, .tintColor, .white,
      .black, .clear,
    ]
    let standard: [Color] = [
      .red, .orange, .yellow, .green, .mint, .teal, .cyan, .blue, .indigo, .purple, .pink, .brown,
      .accentColor, .white, .black, .clear,
    ]
    #expect(system.map(Color.init(uiColor:)) == standard)
    check(Color(UIColor.darkGray), \.fills, ["555555"])
    check(Color(UIColor.lightGray.withAlphaComponent(0.5)), \.fills, ["AAAAAA/50"])
    let color: CGColor = UIColor(red: 1, green: 0.5, blue: 0, alpha: 0.25).cgColor
    #expect(color.components == [1, 0.5, 0, 0.25])
  }

  @Test func levelsAndMaterialsGrowFainterInOrder() {
    let levels = opacities(
      named(.quinary), named(.quaternary), named(.tertiary), named(.secondary), named(.primary))
    #expect(levels == Set(levels).sorted())
    let color = Color.pureRed
    #expect(opacities(color.quaternary, color.tertiary, color.secondary) == Array(levels[1...3]))
    #expect(
      opacities(named(.fill), named(.separator), named(.placeholder)) == [
        levels[1], levels[1], levels[2],
      ])
    let materials = opacities(
      named(.ultraThinMaterial), named(.thinMaterial), named(.regularMaterial),
      named(.thickMaterial), named(.ultraThickMaterial))
    #expect(materials == Set(materials).sorted())
    #expect(opacities(named(.bar)) == [materials[4]])
  }

  @Test func tintReachesTheStylesThatReferToIt() {
    let tinted = Rectangle().fill(.tint)
    check(tinted, \.fills, [hex(Color.accentColor)])
    check(tinted.tint(Color.pureRed), \.fills, ["FF0000"])
    check(tinted.accentColor(.pureRed), \.fills, ["FF0000"])
    check(tinted.tint(nil).tint(Color.pureRed), \.fills, [hex(Color.accentColor)])
    check(tinted.tint(AnyShapeStyle.tint.opacity(0.5)).tint(Color.pureRed), \.fills, ["FF0000/50"])
    check(Rectangle().fill(.selection).tint(Color.pureRed), \.fills, ["FF0000/25"])
    check(Rectangle().fill(.link).tint(Color.pureRed), \.fills, [hex(Color.blue)])
  }

  @Test func nearestForegroundWins() {
    check(Rectangle(), \.fills, [hex(Color.primary)])
    check(Rectangle().foregroundColor(.pureRed).foregroundColor(.pureBlue), \.fills, ["FF0000"])
    check(
      Rectangle().foregroundStyle(AnyShapeStyle(Color.pureRed), Color.pureBlue), \.fills, ["FF0000"]
    )
    check(
      Rectangle().foregroundStyle(Gradient(colors: [.pureRed, .pureBlue])), \.fills,
      ["FF0000 0000FF"])
  }

  @Test func gradientsSpreadTheirColours() {
    let colors: [Color] = [.pureRed, .white, .pureBlue]
    let gradient = Gradient(colors: colors)
    #expect(gradient.stops.map(\.location) == [0, 0.5, 1])
    #expect(Gradient(colors: [.white]).stops.map(\.location) == [0])
    #expect(spread(of: gradient) == [0.5, 0, 0.5, 1])
    let linear = [
      named(.linearGradient(gradient, startPoint: .leading, endPoint: .topTrailing)),
      named(.linearGradient(colors: colors, startPoint: .leading, endPoint: .topTrailing)),
      LinearGradient(stops: gradient.stops, startPoint: .leading, endPoint: .topTrailing),
    ]
    for style in linear {
      #expect(hex(style) == "FF0000 FFFFFF 0000FF")
      #expect(spread(of: style) == [0, 0.5, 1, 0])
    }
    let radial = RadialGradient(colors: colors, center: .top, startRadius: 2, endRadius: 9)
    #expect(spread(of: radial) == [0.5, 0, 2, 9])
    check(radial.opacity(0.5) as RadialGradient, \.fills, ["FF0000/50 FFFFFF/50 0000FF/50"])
    check(Color.pureRed.gradient.opacity(0.5) as AnyGradient, \.fills, ["FF0000/40 FF0000/50"])
  }
}
