"""What is said about a user's algorithm."""

from solvers.text import Text

AT_LINE = Text("{file}, line {line}: {what} The line is: {code}", "{file} 第 {line} 行：{what}该行是：{code}")
IN_FILE = Text("{file}: {what}", "{file}：{what}")
RAISED = Text("{kind}: {error}.", "{kind}：{error}。")
STUCK = Text(
    "It ran for {seconds} s without a yield, and was stopped. Is there an endless loop?",
    "连续 {seconds} 秒没有 yield，已被终止。是否有死循环？",
)
ENDLESS = Text(
    "It had not ended after {seconds} s, and was stopped.", "运行 {seconds} 秒后仍未结束，已被终止。"
)
OUT_OF_TIME = Text("Its time was up before it yielded a tour.", "时间已到，仍未给出回路。")
GIVEN_UP = Text(
    "Not run, since earlier runs of it had to be stopped.", "未运行，因为它之前的几次运行都被迫终止。"
)
FLOODED = Text(
    "It printed more than {limit} MB of output, and was stopped.", "输出超过了 {limit} MB，已被终止。"
)
OUT_OF_MEMORY = Text(
    "It needed more than {limit} MB of memory, and was stopped.", "所需内存超过了 {limit} MB，已被终止。"
)
CRASHED = Text("Its process crashed, with exit code {code}.", "进程崩溃，退出码为 {code}。")
NOT_PORTABLE = Text(
    "The algorithm runs in a process of its own, and uses something that cannot be sent there: {error}.",
    "算法在单独的进程中运行，而它用到的某个对象无法传到那里：{error}。",
)

NO_FUNCTION = Text(
    "There is no algorithm here. Write a generator such as: def mine(cities, rng): yield …",
    "这里没有算法。请写一个生成器，例如：def mine(cities, rng): yield …",
)
NO_SUCH_FUNCTION = Text(
    "There is no function “{name}”. It has: {names}.", "没有函数“{name}”。现有：{names}。"
)
SEVERAL_FUNCTIONS = Text(
    "There are several algorithms: {names}. Choose one, as in {file}:{first}, or name it after the file.",
    "这里有多个算法：{names}。请选择一个（如 {file}:{first}），或让它与文件同名。",
)
NEEDS_DEFAULT = Text(
    "The argument “{name}” needs a default, as in {name}=1.", "参数“{name}”需要默认值，例如 {name}=1。"
)
CALLED_ALREADY = Text(
    "Give the function itself, without calling it: solve(cities, mine).",
    "请传入函数本身，不要调用它：solve(cities, mine)。",
)
NO_FILES = Text("There are no .py files in “{folder}”.", "“{folder}”中没有 .py 文件。")
NOT_A_FOLDER = Text(
    "--algorithms needs a folder, not “{folder}”.", "--algorithms 需要文件夹，而不是“{folder}”。"
)
NO_CODE = Text(
    "“{solver}” is someone's own algorithm. A saved run holds its result and none of its code, "
    "so it cannot be played here.",
    "“{solver}”是用户自己编写的算法。保存的运行只含结果，不含代码，因此无法在这里播放。",
)

BAD_STEP = Text(
    "A step must be a dictionary, such as yield dict(tour=tour), not {value}.",
    "每一步必须是字典，例如 yield dict(tour=tour)，而不是 {value}。",
)
BAD_TABLE = Text("“{key}” must be rows of numbers, not {value}.", "“{key}”必须是若干行数字，而不是 {value}。")
NOT_A_TOUR = Text("This is [invalid|not a tour]: {why}.", "这[invalid|不是一条回路]：{why}。")
NOT_DRAWN = Text("“{key}” is [invalid|invalid]: {why}.", "“{key}”[invalid|无效]：{why}。")
NOT_WHOLE_NUMBERS = Text(
    "it must list cities by whole numbers, not {value}", "城市须用整数表示，而不是 {value}"
)
OUT_OF_RANGE = Text(
    "there is no city {cities}, as they are numbered from 0 to {last}",
    "没有城市 {cities}，编号是从 0 到 {last}",
)
REPEATED = Text("it repeats city {cities}", "城市 {cities} 被重复访问")
MISSING = Text("it misses city {cities}", "缺少城市 {cities}")
BOTH = Text("{first}; {second}", "{first}；{second}")
NO_TOUR_IN_NEURONS = Text(
    "the neurons need exactly one firing in each row and each column", "每行每列须恰好有一个神经元激活"
)
NEVER_A_TOUR = Text(
    "It ended [invalid|without a tour]. Finish with: yield dict(tour=tour)",
    "结束时[invalid|没有给出回路]。最后请写：yield dict(tour=tour)",
)
AS_GIVEN = Text("{words}", "{words}")
SAID_AND = Text("{said} · {fault}", "{said} · {fault}")
NOT_BEGUN = Text("{summary} No step has been taken yet.", "{summary}尚未开始。")
AT_STEP = Text("This is step {step}.", "现在是第 {step} 步。")
OF_ARGUMENT = Text("The algorithm's argument “{name}”.", "算法的参数“{name}”。")
FROM_FILE = Text("From {file}.", "来自 {file}。")
STEP = Text("step", "步")
QUESTION = Text("What do the neurons hold?", "神经元处于什么状态？")
HOW_LONG = Text("How long are the tours so far?", "到目前为止的回路有多长？")
HOW_IT_GOES = Text("How does “{name}” change?", "“{name}”如何变化？")
