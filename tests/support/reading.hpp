#pragma once

#include "server/hall/hall.hpp"

namespace dicehall {

/// Does the reader's work, and says that each read has taken that long. Gives their number.
inline std::size_t read_for(Hall& hall, Store& store, Microseconds took = {}) {
  const std::vector<Read> reads = hall.take_reads();
  for (const Read& read : reads) {
    store.read(*read.query);
    read.done(took);
  }
  return reads.size();
}

}  // namespace dicehall
