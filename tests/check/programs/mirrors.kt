// Mirrors, breadth first over rays.
fun main() {
    val room = List(readLine()!!.toInt()) { readLine()!! }
    val doors = room.indices.flatMap { r -> room.indices.filter { room[r][it] == '#' }.map { Pair(r, it) } }
    val cost = hashMapOf(doors[0] to -1)
    val sources = java.util.ArrayDeque(listOf(doors[0]))
    while (doors[1] !in cost) {
        val source = sources.poll()
        for ((down, right) in listOf(0 to 1, 1 to 0, 0 to -1, -1 to 0)) {
            var at = source
            while (true) {
                at = Pair(at.first + down, at.second + right)
                val symbol = room.getOrNull(at.first)?.getOrNull(at.second) ?: '*'
                if (symbol == '*') break
                if (symbol != '.' && cost.putIfAbsent(at, cost[source]!! + 1) == null) sources.add(at)
            }
        }
    }
    println(cost[doors[1]])
}
