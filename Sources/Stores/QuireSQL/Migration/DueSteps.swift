import QuireStore

/// The steps of a plan that a store has yet to take.
///
/// Programs without the plan may have given the store a later shape. Its stages have not run for that,
/// so the route may start from a shape that the store had before.
struct DueSteps {
  let steps: [MigrationStep]
  /// The leading ones that the store's present shape has already passed.
  let late: [MigrationStep]

  init(of catalog: Catalog, for request: OpenRequest) throws {
    let direct: [MigrationStep] = try Self.route(from: catalog.shape, in: catalog, for: request)
    let earlier: [Lineage.Shape] = catalog.lineage.unplanned
    var whole: [MigrationStep] = direct
    if let first = earlier.first, first.statesVersion {
      whole = try Self.route(from: first, in: catalog, for: request)
    } else {
      // Without a version, any of them may be the one that the plan starts from.
      for shape in earlier {
        let route: [MigrationStep] = (try? Self.route(from: shape, in: catalog, for: request)) ?? []
        if route.count > whole.count { whole = route }
      }
    }
    let late: [MigrationStep] = whole.dropLast(direct.count)
    // An automatic migration has done what one lightweight step would, but knows nothing of the
    // renames of the versions that it passed over.
    let isNeeded: Bool =
      whole.count < direct.count || late.contains(where: \.isCustom)
      || late.dropLast().contains { $0.destination.hasRenames }
    (steps, self.late) = isNeeded ? (whole, late) : (direct, [])
  }

  private static func route(
    from shape: Lineage.Shape, in catalog: Catalog, for request: OpenRequest
  )
    throws -> [MigrationStep]
  {
    if shape.version.isEmpty { return [] }
    let signature: String? = shape.build.map { catalog.lineage.builds[$0].signature }
    let steps: [MigrationStep]
    do {
      steps = try request.route(
        .init(fingerprint: shape.fingerprint, signature: signature), shape.version)
    } catch {
      // A build that has been here before is older than a store of a higher version, whatever its shape.
      guard shape.statesVersion, request.schema.version.lexicographicallyPrecedes(shape.version),
        catalog.lineage.builds.contains(Lineage.Build(request.schema))
      else { throw error }
      return []
    }
    // A helper may have made the store with some of a later version's models, and no number.
    guard !shape.statesVersion, let build = shape.build, let first = steps.first,
      !catalog.declarations(of: build, fit: first.source),
      let reached = steps.firstIndex(where: { catalog.declarations(of: build, fit: $0.destination) }
      )
    else { return steps }
    return Array(steps[(reached + 1)...])
  }
}

extension Lineage.Shape {
  /// A schema that states no version has this one.
  fileprivate var statesVersion: Bool { version != [1, 0, 0] }
}

extension StoreSchema {
  fileprivate var hasRenames: Bool {
    entities.contains { $0.properties.contains { $0.originalName != nil } }
  }
}

extension Catalog {
  /// Whether a schema has every property that a build declared, with its type.
  fileprivate func declarations(of build: Int, fit schema: StoreSchema) -> Bool {
    lineage.declarations.allSatisfy { name, declarations in
      let properties: [StoreSchema.Property] =
        schema.entities.first { $0.name == name }?.properties ?? []
      return (declarations.first { $0.builds.contains(build) }?.entries ?? []).allSatisfy { entry in
        properties.contains {
          $0.name == entry.name && property(entry.id)?.holds($0, of: schema) == true
        }
      }
    }
  }
}
