/// Says which colour and symbol each series has.
struct Legend: View {
  private static let spacing: CGFloat = 12

  let model: ChartModel
  /// The room for a row of entries.
  let width: CGFloat
  let alignment: HorizontalAlignment

  var body: some View {
    let palette: Palette = model.palette
    if let shades: ClosedRange<Double> = palette.shades {
      HStack(spacing: 6) {
        Text(model.wording.text(for: .number(shades.lowerBound)))
        Capsule().fill(
          .linearGradient(colors: palette.ramp, startPoint: .leading, endPoint: .trailing)
        ).frame(width: 80, height: 8)
        Text(model.wording.text(for: .number(shades.upperBound)))
      }
    } else {
      let rows: [[_Datum]] = rows
      VStack(alignment: alignment, spacing: 3) {
        ForEach(0..<rows.count) { row in
          HStack(spacing: Self.spacing) { ForEach(rows[row], id: \.self, content: entry) }
        }
      }
    }
  }

  private func entry(for key: _Datum) -> some View {
    HStack(spacing: 5) {
      model.palette.symbol(for: key).inset(by: 2).fill(AnyShapeStyle(model.palette.style(for: key)))
        .frame(width: 12, height: 12)
      Text(model.wording.text(for: key)).lineLimit(1)
    }
  }

  private var rows: [[_Datum]] {
    var rows: [[_Datum]] = []
    var used: CGFloat = .infinity
    for key in model.palette.legendKeys {
      let own: CGFloat = 17 + 11 * SizeEstimate.width(of: model.wording.text(for: key)[...])
      if used + own > width {
        rows.append([])
        used = 0
      }
      rows[rows.count - 1].append(key)
      used += own + Self.spacing
    }
    return rows
  }
}

extension Palette {
  var legendKeys: [_Datum] {
    styleKeys.all + symbolKeys.all.filter { styleKeys.offsets[$0] == nil }
  }
}
