#include <hip/hip_runtime.h>
#include <cstdlib>
#include <iostream>
#include <random>

struct Point {
  Point(float x, float y) : x(x), y(y) {}
  float x, y;
};
float unit() { return rand() / float(RAND_MAX); }
float scaled(int depth) { return depth > 0 ? scaled(depth - 1) / 2 : unit(); }
float seeded(int seed) {
  std::mt19937 own(seed);
  return own();
}
float draw(std::mt19937 &engine) { return engine(); }

void reported(std::mt19937 &engine) {
  std::uniform_real_distribution<float> spread;
  make_uchar3(rand() % 256, rand() % 256, 0);
  Point(unit(), scaled(2));
  make_float2(spread(engine), draw(engine));
}

void inOrderOrIndependent(std::mt19937 &engine, std::mt19937 &other) {
  Point{unit(), unit()};
  std::cout << rand() << rand();
  make_float2(unit(), drand48());
  make_float2(draw(engine), draw(other));
  make_float2(seeded(1), seeded(2));
  make_float2(sizeof(rand()), rand());
}

int main() {
  std::mt19937 engine(1), other(2);
  reported(engine);
  inOrderOrIndependent(engine, other);
  // Whichever argument came first, each generator has drawn as often as in the original.
  std::cout << '\n' << rand() << ' ' << engine() << ' ' << other() << '\n';
}
