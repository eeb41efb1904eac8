// An API in two versions. What is named `lost` breaks in the later one; the rest only grows.
namespace sample {
#ifndef LATER
void lost_removed();
int lost_result();
void lost_default(int a = 0);
void kept(int a);
enum class Kind { Kept, LostValue };
class Thing {
public:
    void kept_moved();
    int lost_const() const;
    void lost_hidden();

protected:
    void kept_opened();
};
#else
long lost_result();
void lost_default(int a);
void kept(int a, int b = 0);
enum class Kind { Kept, Added, LostValue };
struct Base {
    void kept_moved();
};
class Thing : public Base {
public:
    int lost_const();
    void kept_opened();

private:
    void lost_hidden();
};
#endif
} // namespace sample
