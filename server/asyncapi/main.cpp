#include <iostream>

#include "server/asyncapi/document.hpp"
#include "server/shelf/shelf.hpp"

int main() {
  return (std::cout << dicehall::asyncapi::document(dicehall::Shelf::built_in()->message())).flush()
             ? 0
             : 1;
}
