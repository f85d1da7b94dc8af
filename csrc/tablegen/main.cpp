// Writes the tables as a C++ source file: tablegen OUTPUT.
#include <fstream>
#include <iostream>

#include "derive.hpp"

namespace {

using namespace pokereval::tablegen;

std::ostream& operator<<(std::ostream& out, const Table& table) {
  out << '{';
  for (std::size_t i = 0; i < table.size(); ++i)
    out << (i % 32 == 0 ? "\n" : "") << table[i] << ',';
  return out << '}';
}

void write_ranking(std::ostream& out, const Statement& statement) {
  const RankingTables tables = derive_tables(statement);
  const std::string name = "k" + statement.name;
  out << "const Strength " << name << "ByRanks[] = " << tables.by_ranks << ";\n"
      << "const Strength " << name << "Flushes[] = " << tables.flushes << ";\n"
      << "const Strength " << name << "Straights[] = " << tables.straights << ";\n"
      << "const Strength " << name << "SuitedFive[] = " << tables.suited_five << ";\n"
      << "const Shape " << name << "Shapes[] = {";
  for (std::uint32_t bits : tables.shapes) out << '{' << bits << "},\n";
  out << "};\nconst Tables " << name << " = {";
  for (const char* part : {"ByRanks", "Flushes", "Straights", "SuitedFive", "Shapes"}) {
    out << name << part << ", ";
  }
  out << tables.shapes.size() << "};\n";
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: tablegen OUTPUT");
  std::ofstream out;
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.open(argv[1]);

  const HashTables hash = derive_hash();
  out << "#include \"ranking/tables.hpp\"\nnamespace pokereval::detail {\n"
      << "const RankHash kRankHash = {" << hash.low << ',' << hash.middle << ',' << hash.high
      << "};\n";
  for (const Statement& statement : statements()) write_ranking(out, statement);
  out << "}\n";
  out.close();
  return 0;
} catch (const std::exception& error) {
  std::cerr << "tablegen: " << error.what() << '\n';
  return 1;
}
