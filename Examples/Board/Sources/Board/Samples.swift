extension Lane {
  /// Three lanes that share some cards.
  static func samples(cardCount: Int) -> [Lane] {
    let titles: [String] = [
      "Order the seeds", "Turn the compost", "Mend the gate", "Prune the pear tree", "Dig the pond",
      "Sharpen the shears", "Net the berries", "Paint the shed", "Sow the beans",
    ]
    let lanes: [Lane] = ["To Do", "Doing", "Done"].map(Lane.init)
    for (offset, lane) in lanes.enumerated() {
      lane.cards = stride(from: offset, to: cardCount, by: lanes.count).map { number in
        let title: String =
          titles[number % titles.count] + (number < titles.count ? "" : " \(number + 1)")
        let card: Card = Card(title: title, points: Card.sizes[number % Card.sizes.count])
        // Gaps leave room for moves.
        (card.rank, card.isUrgent) = (number << 20, number % 7 == 3)
        return card
      }
    }
    return lanes
  }
}
