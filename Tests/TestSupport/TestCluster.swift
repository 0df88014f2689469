#if Postgres
  import Foundation
  import QuirePostgres

  /// The throwaway cluster that `Scripts/with-postgres` runs the tests beside.
  public enum TestCluster {
    struct Missing: Error, CustomStringConvertible {
      let description = "There is no PostgreSQL cluster. Run the tests with Scripts/test."
    }

    /// A URL with a host, a port, a user and a password.
    public static var url: String {
      get throws {
        guard let url = ProcessInfo.processInfo.environment["QUIRE_TEST_POSTGRES"] else {
          throw Missing()
        }
        return url
      }
    }
  }

  extension PostgresConfiguration {
    /// A schema that nobody has used, in the test cluster.
    public static func newSchema() throws -> PostgresConfiguration {
      var configuration = PostgresConfiguration(
        url: try TestCluster.url, schemaName: "test \(UUID().uuidString)")
      configuration.connectionTimeout = .seconds(120)
      (configuration.busyTimeout, configuration.stallTimeout) = (patience, patience)
      return configuration
    }
  }
#endif
